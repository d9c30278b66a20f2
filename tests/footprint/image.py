"""Reads sizes and the deepest call chain out of a linked Cortex-M image."""
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

from checks import run

TOOLS = "arm-none-eabi-"
CONDITION = r"(?:eq|ne|cs|cc|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)?(?:\.[nw])?"


@dataclass
class Function:
    name: str
    frame: int = 0
    calls: set[int] = field(default_factory=set)
    jumps: set[int] = field(default_factory=set)  # Tail calls, made once the frame is gone.


class Image:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.functions = self._read_functions()
        self._chains: dict[int, list[Function] | None] = {}

    def flash(self) -> int:
        """Code and constants, with the compiler's routines."""
        sections = re.findall(r"^\.(?:text|rodata|data)\S* +(\d+)", run(TOOLS + "size", "-A", self.path), re.M)
        return sum(map(int, sections))

    def symbols(self) -> list[tuple[int, str]]:
        """Sizes and names, largest first."""
        listing = run(TOOLS + "nm", "--demangle", "--size-sort", "--reverse-sort", self.path)
        return [(int(size, 16), name) for size, _, name in (line.split(" ", 2) for line in listing.splitlines())]

    def chain_from(self, name: str) -> list[Function]:
        """The frames that are on the stack when it is deepest, outermost first."""
        return self._chain(next(start for start, function in self.functions.items() if function.name == name))

    def _chain(self, start: int) -> list[Function]:
        function = self.functions.get(start)
        if function is None:
            return []
        if start not in self._chains:
            self._chains[start] = None
            chains = [[function]] + [[function] + self._chain(callee) for callee in sorted(function.calls)]
            self._chains[start] = max(chains + [self._chain(target) for target in sorted(function.jumps)], key=depth)
        return self._chains[start] or sys.exit(f"the stack has no bound: {function.name} is recursive")

    def _read_functions(self) -> dict[int, Function]:
        frames = self._read_frames()
        functions = {}
        listing = run(TOOLS + "objdump", "-d", "-j", ".text", "--demangle", "--no-show-raw-insn", self.path)
        for address, name, code in re.findall(r"^([0-9a-f]{8}) <(.*)>:\n((?:.+\n)*)", listing, re.M):
            start = int(address, 16)
            if re.search(rf"\t(?:blx|bx){CONDITION}\t(?!lr)", code):
                sys.exit(f"the stack has no bound: {name} calls through a pointer")
            if start not in frames and re.search(r"\bsp\b|\tpush", code):
                sys.exit(f"the frame of {name} is unknown")
            calls = targets(f"bl{CONDITION}", code)
            jumps = targets(f"b{CONDITION}", code) - {start}
            functions[start] = Function(name, frames.get(start, 0), calls, jumps)
        return functions

    def _read_frames(self) -> dict[int, int]:
        """The unwind tables say how far each function moves the stack pointer."""
        frames = {}
        tables = run(TOOLS + "readelf", "--debug-dump=frames-interp", self.path)
        for address, rows in re.findall(r"FDE .* pc=([0-9a-f]+)\.\..*\n((?:.+\n)*)", tables):
            offsets = re.findall(r"^[0-9a-f]{8} r(\d+)\+(\d+)", rows, re.M)
            if all(register == "13" for register, _ in offsets):
                frames[int(address, 16)] = max((int(offset) for _, offset in offsets), default=0)
        return frames


def targets(mnemonic: str, code: str) -> set[int]:
    return {int(address, 16) for address in re.findall(rf"\t{mnemonic}\t([0-9a-f]+) <", code)}


def depth(chain: list[Function]) -> int:
    return sum(function.frame for function in chain)
