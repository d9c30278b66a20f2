// The reports, stack dumps and initcalls of a kernel log. Their common layouts are in the cases and the round trips.
#include "support.hpp"

namespace {

struct summary : perfcore::handler {
    std::string events;
    std::string headings;
    std::string owners;

    void add(const std::string& event) { events += (events.empty() ? "" : " ") + event; }
    static std::string spelt(perfcore::text value) {
        return value.empty() ? "-" : std::string(value.data(), value.size());
    }

    void on_note(const perfcore::note& note) {
        if (note.kind() == perfcore::note_kind::incident) add(std::string(name_of(note.reason())) + ":");
    }
    void on_sample(const perfcore::sample& sample) {
        headings += std::string(name_of(sample.reason())) + " " + spelt(sample.heading()) + "\n";
        owners += spelt(sample.comm()) + "/" + std::to_string(sample.pid().value_or(-1)) + " ";
    }
    void on_frame(const perfcore::frame& frame) {
        add(spelt(frame.name()) + (frame.dso().has_value() ? "@" + spelt(frame.dso()) : ""));
    }
    void on_stack_end(const perfcore::stack_end& /*end*/) { add("|"); }
    void on_problem(const perfcore::problem& problem) { add(name_of(problem.code())); }
};

template <class Config>
summary read_with(const std::string& text) {
    summary seen;
    perfcore::parse<Config>(text.data(), text.size(), seen);
    return seen;
}

summary read(const std::string& text) { return read_with<perfcore::full_config>(text); }

/// The incidents, frames and problems, with a bar after each stack. The smallest build must give the same.
std::string stacks(const std::string& text) {
    std::string events = read(text).events;
    CHECK(read_with<perfcore::oops_config>(text).events == events);
    return events;
}

lines events_of(const std::string& text, const std::string& kinds = "sample frame duration problem") {
    return only(kinds, events_with_extras(text));
}

const char* const trace = "Call Trace:\n a+0x1/0x2\n";

}  // namespace

TEST_CASE("the first line of a report gives its reason, on every architecture") {
    const std::pair<const char*, lines> reports[] = {
        {"warning",
         {"WARNING: CPU: 1 PID: 7 at fs/x.c:12 f+0x1/0x2", "WARNING: at fs/x.c:12 f+0x1/0x2()",
          "WARNING: fs/x.c:12 at f+0x1/0x2, CPU#1: sh/7"}},
        {"oops",
         {"BUG: kernel NULL pointer dereference, address: 0000000000000008\nOops: Oops: 0002 [#1] SMP",
          "kernel BUG at fs/x.c:12!\ninvalid opcode: 0000 [#1] SMP", "stack segment: 002b [#1] SMP",
          "divide error: 0000 [#1] SMP",
          "Oops: general protection fault, probably for non-canonical address 0xdffffc00: 0000 [#1]",
          "BUG: TASK stack guard page was hit at 00000000\nstack guard page: 0000 [#1]",
          "Unable to handle kernel paging request at virtual address 00100100\nInternal error: Oops: 5 [#1] ARM",
          "Oops - illegal instruction [#1]", "Oops [#1]", "kernel BUG at fs/x.c:12!\nKernel BUG [#1]",
          "BUG: Unable to handle kernel data access on read at 0x6b6b\nOops: Kernel access of bad area, sig: 11 [#1]",
          "illegal operation: 0001 ilc:1 [#1] SMP"}},
        {"panic", {"Kernel panic - not syncing: Watchdog detected hard LOCKUP on cpu 1"}},
        {"sanitizer",
         {"BUG: KCSAN: data-race in f / g", "UBSAN: shift-out-of-bounds in fs/x.c:12:3",
          "BUG: KMSAN: uninit-value in f fs/x.h:5 [inline]\nBUG: KMSAN: uninit-value in g+0x1/0x2 fs/x.c:12",
          "BUG kmalloc-64 (Not tainted): Poison overwritten"}},
        {"hung_task", {"INFO: task my app:7 blocked for more than 120 seconds."}},
        {"lockup",
         {"watchdog: BUG: soft lockup - CPU#1 stuck for 22s! [sh:7]", "watchdog: CPU 3 self-detected hard LOCKUP @ f",
          "rcu: INFO: rcu_preempt detected stalls on CPUs/tasks:"}},
        {"locking",
         {"WARNING: possible recursive locking detected", "[ BUG: Invalid wait context ]",
          "[    1.000000] ==========\n[    1.000001] WARNING: bad unlock balance detected!",
          "BUG: sleeping function called from invalid context at fs/x.c:12"}},
        {"out_of_memory",
         {"my app invoked oom-killer: gfp_mask=0xcc0", "kworker/u8:1: page allocation failure: order:4, mode:0xcc0"}},
        {"leak", {"BUG: memory leak\nunreferenced object 0xffff8880 (size 64):"}},
        {"other", {"BUG: Bad page state in process sh  pfn:1a2b"}},
    };
    for (const auto& report : reports) {
        for (const std::string& opening : report.second) {
            INFO(opening);
            const std::string incident = std::string(report.first) + ":";
            CHECK(stacks(opening + "\n") == incident);
            CHECK(stacks(opening + "\n" + trace) == incident + " a |");
        }
    }
}

TEST_CASE("a message that only sounds alarming is no incident") {
    CHECK(stacks(
              "Linux version 6.1.0\nWARNING: Unprivileged eBPF is enabled\nOops#1 Part2\nINFO: lockdep is turned off.\n"
              "Oops: wrong password\nInternal error: no disk\n"
              "traps: sh[7] general protection fault ip:4011\neth0: page allocation failed\n"
              "---[ end Kernel panic - not syncing: x ]---\nPM: Calling f+0x0/0x20\n" +
              std::string(trace)) == "other: a |");
}

TEST_CASE("a stack has the caption over it for a heading, or else its report's first line") {
    CHECK(read("BUG: KASAN: use-after-free in f\nCPU: 0 PID: 1 Comm: sh\n" + std::string(trace) +
               "\nFreed by task 7:\n b+0x1/0x2\npage last allocated via order 0\n c+0x1/0x2\n")
              .headings ==
          "sanitizer BUG: KASAN: use-after-free in f\nsanitizer Freed by task 7:\n"
          "sanitizer page last allocated via order 0\n");
}

TEST_CASE("a report does not take the stacks that come after it") {
    const std::string hung = "INFO: task sh:7 blocked for more than 120 seconds.\n" + std::string(trace);
    CHECK(stacks(hung + trace) == "hung_task: a | other: a |");
    CHECK(stacks(hung + "NMI backtrace for cpu 1\n" + trace) == "hung_task: a | a |");
    CHECK(stacks(hung + "INFO: task sh:7 is blocked on a mutex likely owned by task dd:8.\n" + trace) ==
          "hung_task: a | a |");
    CHECK(stacks("Oops: 0002 [#1]\n---[ end trace 0 ]---\n" + std::string(trace)) == "oops: other: a |");
    CHECK(stacks("[  5.000000] BUG: Bad rss-counter state\n" + with_prefix("[ 99.000000] ", trace)) ==
          "other: other: a |");
}

TEST_CASE("only evidence lets a stack go on after another line") {
    const auto around = [](const std::string& line) { return std::string(trace) + line + "\n b+0x1/0x2\n"; };
    for (const char* const line : {"usb 1-1: new device", "RAX: 0000000000000001 RBX:", " r7:00001000 r6:a0b1e000",
                                   "0000000000000246", " </IRQ>", "3 pages RAM"})
        CHECK(stacks(around(line)) == "other: a b |");
    CHECK(stacks(around("Modules linked in: " + std::string(20000, 'm'))) == "other: a b |");
    CHECK(stacks(around("and the reader waits here")) == "other: a | other: b |");
    CHECK(stacks(around("  ... acquired at:")) == "other: a | b |");
    CHECK(stacks("Call Trace:\n <TASK>\n a+0x1/0x2\nsome words\n b+0x1/0x2\n") == "other: a b |");
    CHECK(stacks("[ 1.000000]  a+0x1/0x2\nWelcome to the board\n[ 1.000001]  b+0x1/0x2\n") == "other: a b |");
    CHECK(stacks(" el0t_64_sync+0x1/0x2\n b+0x1/0x2\n") == "other: el0t_64_sync | other: b |");
    CHECK(stacks("Call trace:\n 0x0\n b+0x1/0x2\n") == "other: - b |");
}

TEST_CASE("a dump ends at a blank line, unless every line has one after it") {
    CHECK(stacks("RIP: 0010:a+0x1/0x2\nCall Trace:\n b+0x1/0x2\n\n c+0x1/0x2\n") == "other: a b | other: c |");
    CHECK(stacks("Call Trace:\n\n a+0x1/0x2\n\n b+0x1/0x2\n\n\n c+0x1/0x2\n") == "other: a b | other: c |");
}

TEST_CASE("the frames of two callers are never mixed") {
    const std::string first = with_prefix("[ 1.000000][  T7] ", trace);
    CHECK(stacks(first + "[ 1.000001][  C7] some words\n[ 1.000002][  T7]  b+0x1/0x2\n") == "other: a b |");
    CHECK(stacks(first + "[ 1.000001][  C7]  b+0x1/0x2\n[ 1.000002][  T7]  c+0x1/0x2\n") ==
          "other: a | malformed b | malformed c |");
}

TEST_CASE("a frame is read whatever stands in front of it") {
    for (const char* const prefix : {"kernel: ", "[  812.004511]", "d\303\251c. 26 10:20:30 box kernel: ",
                                     "board login: [  812.004511] ", "[  812.004511] (2)[77:sh]"}) {
        INFO(prefix);
        CHECK(stacks(with_prefix(prefix, "BUG: KASAN: x\nCall Trace:\n a+0x1/0x2\n b+0x1/0x2\n")) ==
              "sanitizer: a b |");
    }
    CHECK(stacks(trace + std::string("% b+0x1/0x2\n c+0x1/0x2\n")) == "other: a malformed b c |");
}

TEST_CASE("the function that faulted is the first frame, once") {
    const std::string oops =
        "CPU: 0 PID: 1 Comm: a Not tainted\nRIP: 0010:f+0x1/0x2\nCall Trace:\n g+0x1/0x2\n"
        "---[ end trace 0 ]---\nRIP: 0010:f+0x1/0x2\n";
    CHECK(stacks(oops + oops) == "other: f g | other: f g |");
    CHECK(stacks("RIP: 0010:f fs/x.h:5 [inline]\nRIP: 0010:g+0x1/0x2 fs/x.c:12\n" + std::string(trace)) ==
          "other: f g a |");
    CHECK(stacks("Call Trace:\n <IRQ>\n a+0x1/0x2\n </IRQ>\n <TASK>\nRIP: 0010:b+0x1/0x2\n c+0x1/0x2\n"
                 "RIP: 0033:0x7f3a\n") == "other: a b c |");
    CHECK(stacks(trace + std::string("--- interrupt: 900 at b+0x1/0x2\nNIP [c0000010] b+0x1/0x2\n"
                                     "LR [c0000020] c+0x1/0x2\n[c0000100] [c0000020] c+0x1/0x2\n")) ==
          "other: a b c |");
    CHECK(events_of("RIP: 0010:0x0\n", "frame") == lines{"frame depth=0 address=0"});
    CHECK(stacks("Call Trace:\n([<00385b26>] a+0x1/0x2)\nLast Breaking-Event-Address:\n [<00385b26>] b+0x1/0x2\n") ==
          "other: a |");
}

TEST_CASE("older kernels' frames are read") {
    CHECK(events_of("Call Trace:\n <IRQ>  [<ffffffff81000010>] ? f+0x1/0x2\n", "frame") ==
          lines{"frame f depth=0 address=18446744071578845200 offset=1 unreliable"});
    CHECK(stacks("[<c0100000>] (a) from [<c0100010>] (b+0x1/0x2 fs/x.c:2)\n"
                 "[<c0100020>] (b) from [<c0100030>] (c+0x1/0x2 [m])\n") == "other: a b c@m |");
}

TEST_CASE("a heading or a caption gives the next stack its task") {
    const auto owner = [](const std::string& heading) { return read(heading + "\n f+0x1/0x2\n").owners; };
    CHECK(owner("my app          D ffff88003fc13100     0   410      2 0x00000000") == "my app/410 ");
    CHECK(owner("Pid: 7, comm: sh Not tainted 2.6.32 #1") == "sh/7 ");
    CHECK(owner("INFO: task a:4 blocked\ntask:a    state:D stack:0\npid:4 ppid:2") == "a/4 ");
    CHECK(owner("allocated by task 301 on cpu 2 at 1.5s:") == "-/301 ");
    CHECK(owner("read to 0xffff8881 of 4 bytes by task 301 on cpu 2:") == "-/301 ");
    CHECK(owner("Freed by task 301:\n(stack is not available)\nLast work creation:") == "-/-1 ");
}

TEST_CASE("damage in a dump is a problem, and loses no other frame") {
    for (const std::string damaged : {" b+0x1/", " b+0x", " b (fs/x.h:5", "** 5 printk messages dropped ** b+0x1/0x2",
                                      "[demo]", "...", " [<c0100000>]"})
        CHECK(stacks(trace + damaged + "\n c+0x1/0x2\n") == "other: a malformed c |");
    CHECK(stacks("Call Trace:\n a+0x1/0x2 usb 1-1: reset\n") == "other: malformed a |");
    CHECK(read("Call Trace: <TASK> ? a+0x1/0x2 b+0x1/0x2 [demo] </TASK>").events == "ambiguous other: a b@demo |");
}

TEST_CASE("what mail has wrapped belongs to its frame") {
    CHECK(read("Call Trace:\nDec 26 10:20:30 box kernel:  ring_refill_all+0x1/0x2\n[ring]\n b+0x1/0x2 [ring\n0a1b2c]\n")
              .events == "other: ring_refill_all@ring b@ring |");
    CHECK(stacks("[ 1.000000]  a+0x1/0x2\n[ 1.000001]\nb+0x1/0x2\n") == "other: a b |");
    CHECK(stacks("WARNING: CPU: 1 PID: 7 at fs/x.c:12\nf+0x1/0x2\n" + std::string(trace)) == "warning: a |");
}

TEST_CASE("a stack ends when the line goes quiet, and its rest is flagged") {
    summary seen;
    perfcore::parser<summary, perfcore::oops_config> parser(seen);
    const auto feed = [&](const std::string& text) { parser.feed(text.data(), text.size()); };
    feed("Oops: 0002 [#1]\nCPU: 0 PID: 7 Comm: sh\n");
    parser.flush();
    feed("RIP: 0010:f+0x1/0x2\n");
    parser.flush();
    CHECK(seen.events == "oops: f |");
    feed(trace);
    parser.gap();
    feed("\n b+0x1/0x2\n");
    parser.flush();
    CHECK(seen.events == "oops: f | malformed a truncated | truncated b |");
    CHECK(seen.headings == "oops Oops: 0002 [#1]\noops Oops: 0002 [#1]\nnone -\n");
    CHECK(seen.owners == "sh/7 sh/7 -/-1 ");
    seen.events.clear();
    feed("Oops: 0002 [#2]\n");
    CHECK(seen.events == "truncated oops:");
}

TEST_CASE("a log's other messages are no problem, but unknown text is") {
    const std::string messages = "usb 1-1: new device\n#PF: supervisor read\n" + std::string(40, '=') + "\nmore\n";
    CHECK(stacks(messages + trace + messages) == "other: a |");
    CHECK(events_of(messages) == lines{"problem unrecognised line=1 offset=0"});
    CHECK(events_of("Call Trace:\n" + messages, "section").empty());
    CHECK(read(messages + "main;load 7\n").events == "unrecognised main load |");
    CHECK(stacks("6.0.0 #1 Not tainted\nffff88803c86db70 (lock){+.+.}, at: f+0x9d/0x110\n" + std::string(trace)) ==
          "other: a |");
}

TEST_CASE("a kernel log with no record is a capture, and other text is none") {
    for (const char* const log :
         {"Linux version 6.1.0\n", "[    1.000000] eth0: link up\n", "<6>eth0: link up\n",
          "Dec 26 10:20:30 box kernel: eth0: link up\n", "[Sat Dec 26 10:20:30 2026] eth0: link up\n"})
        CHECK(events_of(log, "section problem").at(0).find("section call-trace") == 0);
    for (const char* const text :
         {"sh: dmesg: not found\n", "Dec 26 10:20:30 box sshd[7]: bye\n", "[    12.345] (II) X\n"})
        CHECK(events_of(text, "section").empty());
}

TEST_CASE("a trace that follows a dump in its log is read") {
    for (const char* const record : {" 0)   0.100 us    |  g();\n", "sh-12  [000] ..... 812.004511: g <-h\n"})
        CHECK(events_of(trace + std::string(record), "section").size() == 2);
}

TEST_CASE("a log's label changes nothing") {
    const std::string oops =
        "[    1.000000] Internal error: Oops: 4 [#1] SMP\n[    1.100000] Call trace:\n[    1.200000]  f+0x1/0x2\n";
    const std::string boot =
        "[    1.000000] initcall f+0x0/0x4 returned 0 after 2 usecs\n"
        "[    2.000000] initcall g+0x0/0x4 returned 0 after 2 usecs\n";
    for (const std::string& text : {oops, boot}) CHECK(events_of(with_prefix("web-1  | ", text)) == events_of(text));
}

TEST_CASE("initcalls have the log's times, in every spelling") {
    CHECK(events_of("Dec 01 10:20:30 box kernel: [    1.500000][    T1] initcall f+0x0/0x4 returned 0 after 2 msecs\n"
                    "call Fixed MDIO bus.0+ returned -5 after 3 usecs\n"
                    "[    2.000001] nvme 0:1: suspend+0x0/0x20 [nvme] returned 0 after 4 usecs\n") ==
          lines{"duration f ns=2000000 depth=0 time=1500000000 retval=0",
                "duration Fixed MDIO bus.0 ns=3000 depth=0 retval=-5",
                "duration 0:1 ns=4000 depth=0 time=2000001000 retval=0"});
    CHECK(read("calling  f+0x0/0x4 @ 1\ninitcall f+0x0/0x4 returned with error code -12\n"
               "initcall f+0x0/0x4 retur\nnoise\n")
              .events == "f malformed");
}

TEST_CASE("a line that has lost its end to a report's first line is still read") {
    CHECK(stacks("[ 5.000001] BUG: kernel NULL pointer dereference, address: 0000000000000008\n"
                 "[ 5.000002] Oops: 0000 [#1] SMP [ 5.000003] RIP: 0010:f+0x1/0x2\n"
                 "[ 5.000004] Call Trace:\n[ 5.000005]  a+0x1/0x2\n") == "oops: f a |");
}

TEST_CASE("the address of a wrapped row of memory is no caption") {
    CHECK(stacks("Call trace:\n f from __irq_svc+0x1/0x2\nException stack(0xc1001e20 to 0xc1001e68)\n1e20:\n"
                 "    00000001 00000002\n __irq_svc from a+0x1/0x2\n") == "other: f __irq_svc a |");
}

TEST_CASE("a hung task is known though mail has wrapped its lines early") {
    const summary seen = read(
        "INFO: task\nsh:7 blocked for more than 120 seconds.\ntask:sh\nstate:D\nstack:0 pid:7 ppid:1 flags:0x0\n"
        "Call Trace:\n f+0x1/0x2\n");
    CHECK(seen.events == "hung_task: f |");
    CHECK(seen.owners == "sh/7 ");
}

TEST_CASE("Arm's trace is no part of a stack in another form before it") {
    CHECK(stacks("Internal error: Oops: 5 [#1] ARM\n Free path:\n drop+0x1/0x2\nProcess sh (pid: 7)\n"
                 "Stack: (0xc1001e20 to 0xc1002000)\n f from a+0x1/0x2\n") == "oops: drop | f a |");
    CHECK(stacks("Internal error: Oops: 5 [#1] ARM\n Free path:\n drop+0x1/0x2\n"
                 "Stack: (0xc1001e20 to 0xc1002000)\n f from a+0x1/0x2\n") == "oops: drop | f a |");
}

TEST_CASE("the function of a warning is no frame after a backslash") {
    CHECK(stacks("WARNING: CPU: 1 PID: 7 at x.c:9 \\\nf+0x1/0x2\nRIP: 0010:f+0x1/0x2\nCall Trace:\n a+0x1/0x2\n") ==
          "warning: f a |");
}

TEST_CASE("an elision is flagged, and parts no stack, however it is indented") {
    const std::string with_space = stacks("Call Trace:\n f+0x1/0x2\n ...\n a+0x1/0x2\n");
    CHECK(with_space.find("a |") == with_space.find('|') - 2);
    CHECK(with_space != "other: f a |");
    CHECK(stacks("Call Trace:\n\tf+0x1/0x2\n\t...\n\ta+0x1/0x2\n") == with_space);
}

TEST_CASE("an unmistakable first line counts whatever stands in front of it") {
    const std::string boot = "[    0.000000] Linux version 6.6.0 (builder@host) #1 SMP\n";
    const std::pair<const char*, const char*> reports[] = {
        {"Kernel panic - not syncing: Fatal exception", "panic:"},
        {"BUG: soft lockup - CPU#1 stuck for 22s! [sh:7]", "lockup:"},
        {"BUG: Bad page state in process sh  pfn:108002", "other:"},
        {"kernel BUG at x.c:9!", "oops:"},
        {"Unable to handle kernel paging request at virtual address 00000008", "oops:"},
        {"Internal error: Oops: 5 [#1] ARM", "oops:"},
        {"Oops: 0000 [#1] SMP", "oops:"},
        {"general protection fault: 0000 [#1] SMP", "oops:"},
        {"UBSAN: shift-out-of-bounds in x.c:9:13", "sanitizer:"},
        {"INFO: task sh:7 blocked for more than 120 seconds.", "hung_task:"},
        {"WARNING: CPU: 1 PID: 7 at x.c:9 f+0x1/0x2", "warning:"},
        {"---[ end Kernel panic - not syncing: Fatal exception ]---", ""},
        {"DEBUG: unable to open the lid", ""},
        {"BUG: the lid is open", ""},
        {"INFO: task 7 is done", ""},
        {"WARNING: possible loss of power", ""},
    };
    for (const char* const front :
         {"[ 2.000000] lid: waiting...", "node-3 | ", "[ 2.000000] <c1> ", "Modules linked in: a "}) {
        for (const auto& report : reports) {
            const std::string log = std::string(boot).append(front).append(report.first).append("\n");
            INFO(log);
            CHECK(stacks(log) == report.second);
        }
    }
}

TEST_CASE("a decoded frame whose source is unknown is still a frame") {
    CHECK(stacks("Call Trace:\n f (??:?)\n a+0x1/0x2\n b (??:0)\n") == "other: f a b |");
}

TEST_CASE("what follows any number of a kernel's messages is read") {
    const std::string call = "[    2.000000]  0)   1.000 us    |  f();\n";
    const std::string dump = with_prefix("[    2.000000] ", trace);
    std::string messages;
    for (int count = 1; count != 40; ++count) {
        CAPTURE(count);
        messages += "[    1.000000] the disk is ready\n";
        CHECK(events_of(messages + call, "duration") == events_of(call, "duration"));
        CHECK(events_of(messages + dump, "frame problem") == events_of(dump, "frame"));
    }
    CHECK(events_of(messages + call, "duration problem").size() == 1);
}

TEST_CASE("a module whose name is hex digits is no address that lacks its symbol") {
    const std::string frames = "Call trace:\nfind+0x2c/0x1b8 [f71805f]\ninit+0x38/0xe48 [f71805f]\n";
    CHECK(events_of(frames, "frame problem") == events_of(replaced(frames, "\n", "\n "), "frame"));
    CHECK(events_of(frames, "frame").size() == 2);
}

TEST_CASE("words after the function that faulted are a problem, unless they are its stack pointer") {
    const std::string fault = "Oops: 0002 [#1]\nRIP: 0010:f+0x1/0x2";
    CHECK(events_of(fault + " here\n", "problem").size() == 1);
    CHECK(events_of(fault + " RSP: ffff880c10e83ec0\n", "problem").empty());
}
