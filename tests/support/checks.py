"""What the scripted checks share: where things are, how to run a program, and how to skip."""
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HEADER = ROOT / "perfcore.hpp"
CASES = ROOT / "tests/cases"
CAPTURES = ROOT / "tests" / "captures"
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]
BARE_METAL = ["-ffreestanding", "-fno-exceptions", "-fno-rtti"]
SKIPPED = 77


def require(*programs: str) -> None:
    """Skips the check if a program is missing. With PERFCORE_NO_SKIP set, as in CI, it fails instead."""
    missing = [program for program in programs if shutil.which(program) is None]
    if not missing:
        return
    if os.environ.get("PERFCORE_NO_SKIP"):
        sys.exit(f"not installed: {', '.join(missing)}")
    print(f"skipped: needs {', '.join(missing)}")
    sys.exit(SKIPPED)


def run(*command: object, **options: object) -> str:
    """Returns what the command printed, or ends the check with that if the command fails."""
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, encoding="utf-8", errors="replace", check=False, **options)
    if done.returncode != 0:
        sys.exit(f"{shlex.join(words)}\n{done.stdout[-4000:]}{done.stderr[:8000]}exited with {done.returncode}")
    return done.stdout


def rewrite_table(page: Path, rows: list[str]) -> None:
    """Replaces the Markdown table that has the same first row."""
    table = "".join(row + "\n" for row in rows)
    text, found = re.subn(rf"^{re.escape(rows[0])}\n(\|.*\n)*", table, page.read_text(), flags=re.M)
    if found != 1:
        sys.exit(f"{page} has no table that begins {rows[0]}")
    page.write_text(text)


def conclude(failures: list[str]) -> None:
    sys.exit("\n".join(failures) if failures else 0)
