// Stack dumps and initcalls, among a kernel's other messages.
#include "names.hpp"
#include "printers.hpp"
#include "spelling.hpp"

namespace fuzz {
namespace {

enum class architecture : uint8_t { x86, old_x86, arm64, arm, riscv, powerpc, s390, syzbot, decoded };

void print_other_messages(choices& choose, capture& out) {
    if (!choose.one_in(4)) return;
    out.print(choose.pick({"usb 1-1: new high-speed USB device number 4 using xhci_hcd", "Modules linked in: demo(O)",
                           "RAX: 0000000000000000 RBX: ffff888104a1c300", "EXT4-fs (sda1): mounted filesystem",
                           "hardirqs last  enabled at (19): [<ffffffff81000010>] idle+0x30/0xd8"}));
}

struct kernel_frame {
    std::string name;
    std::string module;
    uint64_t offset;
    bool is_unreliable;

    std::string placed() const { return name + "+0x" + hex(offset) + "/0x" + hex(offset + 16); }
    std::string with_module() const { return placed() + (module.empty() ? "" : " [" + module + "]"); }
};

std::string frame_line(architecture printer, const kernel_frame& frame, const std::string& callee) {
    const std::string address = "[<ffffffff81000000>] ";
    const std::string doubt = frame.is_unreliable ? "? " : "";
    switch (printer) {
        case architecture::x86: return " " + doubt + frame.with_module();
        case architecture::old_x86: return " " + address + doubt + frame.with_module();
        case architecture::arm64: return " " + frame.with_module();
        case architecture::arm: return " " + callee + " from " + frame.with_module();
        case architecture::riscv: return address + frame.with_module();
        case architecture::powerpc:
            return "[c00000000b3a7a70] [c0000000004a1f00] " + frame.with_module() +
                   (frame.is_unreliable ? " (unreliable)" : "");
        case architecture::s390:
            return frame.is_unreliable ? "(" + address + frame.with_module() + ")"
                                       : " " + address + frame.with_module();
        case architecture::syzbot: return " " + frame.with_module() + " fs/file.c:12";
        case architecture::decoded: break;
    }
    return frame.name + " (fs/file.h:5 fs/file.c:12) " + frame.module;
}

struct first_line {
    const char* words;
    perfcore::reason why;
};

/// Some dumps have none. Theirs is `other`, and the incident comes with the first frame.
perfcore::reason print_first_line(choices& choose, capture& out) {
    using perfcore::reason;
    static constexpr first_line lines[] = {
        {"WARNING: CPU: 2 PID: 7 at fs/file.c:12 f+0x1/0x2", reason::warning},
        {"BUG: kernel NULL pointer dereference, address: 00000008", reason::oops},
        {"BUG: KASAN: use-after-free in f+0x1/0x2", reason::sanitizer},
        {"INFO: task app:7 blocked for more than 120 seconds.", reason::hung_task},
        {"BUG: scheduling while atomic: app/7/0x00000002", reason::locking},
    };
    if (choose.one_in(3)) return reason::other;
    const first_line& chosen = lines[choose.below(std::size(lines))];
    out.print(chosen.words);
    out.expect_note(perfcore::note_kind::incident).text(field::text, chosen.words).number(field::reason, chosen.why);
    return chosen.why;
}

void print_dump(architecture printer, choices& choose, names& name, capture& out) {
    const std::string comm = name.comm();
    const uint32_t pid = name.task_id();
    const bool is_hung = choose.one_in(3);
    const perfcore::reason why = print_first_line(choose, out);
    out.print(is_hung ? "task:" + align_left(comm, 15) + " state:D stack:0     pid:" + std::to_string(pid) + " ppid:2"
                      : "CPU: 2 PID: " + std::to_string(pid) + " Comm: " + comm + " Not tainted 6.12.0 #1");
    print_other_messages(choose, out);
    out.print(printer == architecture::arm64 || printer == architecture::arm ? "Call trace:" : "Call Trace:");

    const bool can_doubt =
        printer <= architecture::old_x86 || printer == architecture::powerpc || printer == architecture::s390;
    std::string callee = "unwind_backtrace";
    size_t depth = 0;
    for (size_t left = choose.between(1, 8); left != 0; --left) {
        const kernel_frame frame = {name.kernel_function(), choose.pick({"", "", "ext4", "snd_hda_intel"}),
                                    choose.number(16), can_doubt && choose.one_in(3)};
        out.print(frame_line(printer, frame, callee));
        if (depth == 0) {
            if (why == perfcore::reason::other)
                out.expect_note(perfcore::note_kind::incident).number(field::reason, why);
            out.expect(kind::sample)
                .text(field::comm, comm)
                .number(field::pid, pid)
                .number(field::cpu, 2, !is_hung)
                .number(field::reason, why)
                .inherits({field::comm, field::pid, field::cpu, field::reason});
            if (printer == architecture::arm)
                out.expect(kind::frame).text(field::name, callee).number(field::depth, depth++);
        }
        out.expect(kind::frame)
            .text(field::name, frame.name)
            .text(field::dso, frame.module)
            .text(field::source, printer >= architecture::syzbot ? "fs/file.c:12" : "")
            .number(field::offset, frame.offset, printer != architecture::decoded)
            .number(field::unreliable, frame.is_unreliable)
            .number(field::depth, depth++)
            .inherits({printer == architecture::decoded ? field::source : field::depth});
        callee = frame.name;
        print_other_messages(choose, out);
    }
    out.expect(kind::stack_end);
    if (choose.one_in(2)) out.print("---[ end trace 0000000000000000 ]---");
}

void print_initcall(choices& choose, names& name, capture& out) {
    const bool is_device = choose.one_in(3);
    const std::string function = name.kernel_function();
    const std::string module = choose.pick({"", "nvme"});
    const std::string symbol = function + "+0x0/0x40" + (module.empty() ? "" : " [" + module + "]");
    const std::string device = module + " 0000:02:00.0: PM: ";
    const uint32_t pid = name.task_id();
    const uint64_t microseconds = choose.number(32);
    const std::string retval = choose.pick({"0", "-19"});
    const auto expect = [&](kind which) -> expectation& {
        return out.expect(which).text(field::name, is_device ? "0000:02:00.0" : function).text(field::dso, module);
    };

    print_other_messages(choose, out);
    const std::string caller = " @ " + std::to_string(pid);
    out.print(is_device ? device + "calling " + function + caller + ", parent: pci0000:00"
                        : "calling  " + symbol + caller);
    expect(kind::frame).number(field::pid, pid).text(field::arguments, is_device ? function : "");
    const size_t entry_line = out.lines();
    print_other_messages(choose, out);
    out.print((is_device ? device + function : "initcall " + symbol) + " returned " + retval + " after " +
              std::to_string(microseconds) + " usecs");
    expect(kind::duration)
        .number(field::nanoseconds, microseconds * 1000)
        .text(field::retval, retval)
        .number(field::task, pid)
        .inherits({field::task})
        .returns_from(entry_line);
}

}  // namespace

capture print_call_trace(choices& choose) {
    capture out(perfcore::format::call_trace);
    names name(choose);
    const auto printer = static_cast<architecture>(choose.below(static_cast<size_t>(architecture::decoded) + 1));
    out.expect_section(perfcore::printer::kernel);
    print_other_messages(choose, out);
    for (size_t left = choose.between(1, 3); left != 0; --left) print_dump(printer, choose, name, out);
    return out;
}

capture print_initcalls(choices& choose) {
    capture out(perfcore::format::initcalls);
    names name(choose);
    out.expect_section(perfcore::printer::kernel);
    for (size_t left = choose.between(1, 6); left != 0; --left) print_initcall(choose, name, out);
    return out;
}

}  // namespace fuzz
