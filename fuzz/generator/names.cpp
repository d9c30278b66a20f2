#include "names.hpp"

namespace fuzz {

std::string names::identifier() {
    // Some are hex numbers, units or words of a header.
    if (wants_awkward()) return choose_.pick({"add", "face", "cc1", "f", "us", "ms", "CPU", "Samples", "of", "d0"});
    std::string name = choose_.pick({"load", "scan", "vfs_read", "__schedule", "copy", "main", "_raw_spin_lock", "x"});
    // Every length up to a few vectors.
    if (choose_.one_in(4)) name.append(choose_.below(48), static_cast<char>('a' + choose_.below(26)));
    if (choose_.one_in(4)) name += '_' + std::to_string(choose_.below(100));
    return name;
}

std::string names::kernel_function() {
    const std::string name = identifier();
    return wants_awkward() ? name + choose_.pick({".isra.19", ".part.0", ".cold", ".constprop.0"}) : name;
}

std::string names::symbol() {
    std::string name = identifier();
    if (!wants_awkward()) return name;
    switch (choose_.below(6)) {
        case 0: return name + "::operator" + choose_.pick({"+", "--", "()", "|", "%", "<", "[]", "->", "<<", " new"});
        case 1: return name + choose_.pick({"<int, long>::at", "<void (*)(int, char const*)>::fire", "<3>"});
        case 2: return name + choose_.pick({"(int, int)::{lambda(int)#1}::operator()", "::{{closure}}", "()"});
        case 3: return name + choose_.pick({"@plt", "@@GLIBC_2.17", ".isra.0", ".(*T).Get"});
        case 4: return choose_.pick({"(anonymous namespace)::", "<[u8; 32] as a::B>::", "Lcom/x/Y;::", "JS:*"}) + name;
        default: return choose_.pick({"0x00007f9dfd0d44a3", "0x1a2b", "gr\xc3\xb6\xc3\x9f\x65"});
    }
}

std::string names::comm() {
    if (!wants_awkward()) return choose_.pick({"app", "bash", "swapper", "kworker/0:1", "rcu_preempt", "cc1plus"});
    return choose_.pick({"Web Content", "dns 7 10.5: x", "# hash", "1234", "pool 1 [io]", "tokio:rt:3", "worker 12",
                         "GC Thread#0", "pool-3|-x", ":4021", "a-1", "caf\xc3\xa9 2", "fifteen_letters",
                         "fourteen_bytes", "(sd-pam)", "face"});
}

std::string names::object_name() {
    if (wants_awkward()) return choose_.pick({"x.so (deleted)", "my app", "[JIT] tid 4021", "libstdc++.so.6.0.30"});
    return choose_.pick({"app", "libc.so.6", "[kernel.kallsyms]", "[unknown]", "[vdso]", "ld-linux-x86-64.so.2"});
}

std::string names::object_path() {
    if (wants_awkward()) {
        return choose_.pick({"/opt/My Plugins/x.so (deleted)", "/opt/my app", "/lib/libstdc++.so.6", "//anon"});
    }
    return choose_.pick({"/opt/app", "/usr/lib/libc.so.6", "[kernel.kallsyms]", "[unknown]", "[vdso]"});
}

std::string names::source_line() {
    const std::string file = choose_.pick({"app.c:", "dl-cacheinfo.h:", "mod.rs:"});
    return file + std::to_string(choose_.number(16));
}

std::string names::perf_event() {
    return choose_.pick({"cycles", "cpu-clock", "cycles:P", "cycles:u", "cpu/event=0x3c/u", "page-faults"});
}

std::string names::payload() {
    if (!wants_awkward()) return "comm=app pid=" + std::to_string(task_id()) + " prio=120";
    return choose_.pick({"NR 1 (a, 7ffdf02bb4c0, 1)", "NR 0 = -11", "prev_state=R ==> next_comm=Web Content",
                         "at 7 1.5: x: y", "a | b() {", "done */ }", "ptr=0xffff8e92ca75e000 runtime=3 [ns]"});
}

uint32_t names::task_id() { return static_cast<uint32_t>(1 + choose_.number(22)); }

}  // namespace fuzz
