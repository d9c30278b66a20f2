// The incidents handler, and the dumps command that is built on it.
#include "cli/run.hpp"
#include "support.hpp"

namespace {

/// `reason function caller...;` for each incident.
std::string incidents_in(const std::string& log) {
    std::string all;
    auto print = [&all](const perfcore::incident& found) {
        all += perfcore::name_of(found.reason());
        for (size_t depth = 0; depth != found.size(); ++depth) all += ' ' + string_of(found[depth]);
        all += ';';
    };
    perfcore::incidents<decltype(print)> reports(print);
    read_into(log, reports);
    reports.finish();
    CHECK(reports.saw_log());
    return all;
}

std::string trace_of(std::initializer_list<const char*> names) {
    std::string lines = "Call Trace:\n";
    for (const char* const name : names) lines.append(" ").append(name).append("+0x1/0x2\n");
    return lines;
}

std::string warning_in(const std::string& function) {
    return "WARNING: CPU: 1 PID: 301 at lib/x.c:88 " + function + "+0x4c/0x120\n";
}

perfcore_tool::transcript dumps(std::vector<std::string> arguments, const perfcore_tool::memory_files& files) {
    arguments.insert(arguments.begin(), "dumps");
    return perfcore_tool::run_in_memory(arguments, files);
}

}  // namespace

TEST_CASE("the function to blame is the first that does not report, check or wait") {
    CHECK(incidents_in(warning_in("refcount_warn_saturate") +
                       trace_of({"? stale", "put.isra.0", "a.cold", "b", "c"})) == "warning put a b;");
    CHECK(incidents_in("INFO: task sh:7 blocked for more than 120 seconds.\n" +
                       trace_of({"__schedule", "schedule", "__mutex_lock.constprop.0", "mutex_lock", "take"})) ==
          "hung_task take;");
    CHECK(incidents_in(warning_in("schedule_work_item") + trace_of({"schedule_work_item", "a"})) ==
          "warning schedule_work_item a;");
}

TEST_CASE("the timer's interrupt is passed over only in a lockup, and an allocator unless it faults") {
    const std::string tick = trace_of({"rcu_sched_clock_irq", "hrtimer_interrupt", "spin"});
    CHECK(incidents_in("rcu: INFO: rcu_sched self-detected stall on CPU\n" + tick) == "lockup spin;");
    CHECK(incidents_in(warning_in("rcu_sched_clock_irq") + tick) ==
          "warning rcu_sched_clock_irq hrtimer_interrupt spin;");
    const std::string allocation = trace_of({"__kmalloc", "grow"});
    CHECK(incidents_in("sh invoked oom-killer: gfp_mask=0xcc0, order=0\n" + allocation) == "out_of_memory grow;");
    CHECK(incidents_in("kernel BUG at mm/slub.c:9!\n" + allocation) == "oops __kmalloc grow;");
    CHECK(incidents_in(warning_in("__kmalloc") + allocation) == "warning grow;");
}

TEST_CASE("a helper that was given a bad pointer is passed over, and a fault's handler only in an oops") {
    for (const char* const helper : {"kfree", "__wake_up_common", "rb_erase", "_copy_from_user", "do_page_fault"})
        CHECK(incidents_in("kernel BUG at x.c:9!\n" + trace_of({helper, "f"})) == "oops f;");
    CHECK(incidents_in("INFO: task sh:7 blocked\n" + trace_of({"down_read", "do_page_fault"})) ==
          "hung_task do_page_fault;");
}

TEST_CASE("where the first line is lost, the functions that print a report tell its reason") {
    CHECK(incidents_in(trace_of({"dump_stack", "kasan_report.cold", "f"})) == "sanitizer f;");
    CHECK(incidents_in(trace_of({"dump_stack", "__lock_acquire", "f"})) == "locking f;");
    CHECK(incidents_in(trace_of({"dump_stack", "rcu_dump_cpu_stacks", "hrtimer_interrupt", "f"})) == "lockup f;");
    CHECK(incidents_in(trace_of({"dump_stack", "warn_alloc", "f"})) == "out_of_memory f;");
    CHECK(incidents_in(trace_of({"dump_stack", "panic", "__warn", "f"})) == "panic f;");
    CHECK(incidents_in("RIP: 0010:f+0x1/0x2\n" + trace_of({"? __warn", "a"})) == "warning f a;");
    CHECK(incidents_in("RIP: 0010:f+0x1/0x2\n" + trace_of({"? __die", "a"})) == "oops f a;");
    CHECK(incidents_in(trace_of({"kmemleak_alloc", "__kmalloc", "f"})) == "leak f;");
    // A lock that was being taken, and a stale word deep in the stack.
    CHECK(incidents_in(trace_of({"__lock_acquire", "lock_acquire", "f"})) == "other f;");
    CHECK(incidents_in(trace_of({"f", "a", "? __warn", "b"})) == "other f a b;");
    CHECK(incidents_in("INFO: task sh:7 blocked\n" + trace_of({"? __warn", "f"})) == "hung_task f;");
}

TEST_CASE("so does a caption, and a chain of locks blames its last link") {
    CHECK(incidents_in("write to 0xffff888100000000 of 8 bytes by interrupt on cpu 1:\n f+0x1/0x2\n") ==
          "sanitizer f;");
    CHECK(incidents_in("... which became HARDIRQ-irq-safe at:\n lock_acquire+0x1/0x2\n f+0x1/0x2\n") == "locking f;");
    CHECK(incidents_in("Freed by task 7:\n kfree+0x1/0x2\n drop+0x1/0x2\n") == "sanitizer drop;");
    CHECK(incidents_in("-> #1 (&a){+.+.}-{3:3}:\n earlier+0x1/0x2\n a+0x1/0x2\n\n"
                       "-> #0 (&b){+.+.}-{3:3}:\n lock_acquire+0x1/0x2\n now+0x1/0x2\n") == "locking now;");
}

TEST_CASE("an oops does not blame the history of an object in its registers") {
    CHECK(incidents_in("Internal error: Oops: 5 [#1] ARM\n Free path:\n drop+0x1/0x2\n" + trace_of({"f"})) ==
          "oops f;");
}

TEST_CASE("unreliable frames are blamed only in a stack that has no others") {
    const std::string hung = "INFO: task sh:7 blocked\n";
    CHECK(incidents_in(hung + trace_of({"? schedule", "? stale", "? wait_for_completion", "? f", "? a"})) ==
          "hung_task f a;");
    CHECK(incidents_in(hung + trace_of({"? stale", "? staler", "schedule", "? stalest", "f"})) == "hung_task f;");
}

TEST_CASE("the place where preemption was disabled is not blamed, even without its caption") {
    CHECK(incidents_in("BUG: scheduling while atomic: sh/7/0x00000002\n[<ffffffff81000000>] earlier+0x1/0x2\n"
                       "CPU: 0 PID: 7 Comm: sh Not tainted 6.1.0 #1\n" +
                       trace_of({"dump_stack", "schedule", "f"})) == "locking f;");
}

TEST_CASE("a decoded log blames what the raw one does") {
    CHECK(incidents_in("kernel BUG at x.c:9!\nCall Trace:\n helper x.h:5 [inline]\n f+0x1/0x2 x.c:9\n") == "oops f;");
}

TEST_CASE("lockdep blames its last stack, and KASAN its first") {
    CHECK(incidents_in(
              "WARNING: possible circular locking dependency detected\n-> #1 (&a){+.+.}-{3:3}:\n earlier+0x1/0x2\n"
              "\nstack backtrace:\n" +
              trace_of({"dump_stack", "lock_acquire", "now"})) == "locking now;");
    CHECK(incidents_in("BUG: KASAN: use-after-free in use+0x1/0x2\n" + trace_of({"kasan_report", "use", "a"}) +
                       "\nFreed by task 7:\n drop+0x1/0x2\n") == "sanitizer use a;");
}

TEST_CASE("a panic that only follows from a report blames its function") {
    const std::string own = trace_of({"dump_stack", "panic", "crash"});
    const std::string oops = "kernel BUG at x.c:9!\n" + trace_of({"f"});
    CHECK(incidents_in(oops + "Kernel panic - not syncing: Fatal exception\n" + own) == "oops f;panic f;");
    CHECK(incidents_in(oops + "Kernel panic - not syncing: sysrq triggered crash\n" + own) == "oops f;panic crash;");
    CHECK(incidents_in("Kernel panic - not syncing: Fatal exception\n" + own) == "panic crash;");
    CHECK(incidents_in(warning_in("__list_add_valid") + "Kernel panic - not syncing: panic_on_warn set ...\n" +
                       trace_of({"panic", "__warn", "__list_add_valid", "queue"})) == "warning queue;panic queue;");
}

TEST_CASE("a report with no stack is an incident") {
    CHECK(incidents_in("BUG: kernel NULL pointer dereference, address: 0000000000000008\n") == "oops;");
    CHECK(incidents_in(warning_in("f")) == "warning f;");
    CHECK(incidents_in(warning_in("refcount_warn_saturate")) == "warning refcount_warn_saturate;");
}

TEST_CASE("dumps counts each kind over its files, commonest first") {
    const std::string first = "kernel BUG at x.c:9!\n" + trace_of({"g"}) + warning_in("f") + trace_of({"f", "a"});
    const std::string second =
        warning_in("f.part.0") + trace_of({"f.part.0", "a"}) + warning_in("f") + trace_of({"f", "b"});
    const std::string heading = "WARNING: CPU: 1 PID: 301 at lib/x.c:88 f+0x4c/0x120\n";
    CHECK(dumps({"--csv", "1", "2"}, {{"1", first}, {"2", second}}).output ==
          "count,reason,function,callers,file,line,heading\n2,warning,f,a,1,4," + heading +
              "1,oops,g,,1,1,kernel BUG at x.c:9!\n1,warning,f,b,2,5," + heading);
}

TEST_CASE("dumps tells a clean log from other text") {
    CHECK(dumps({"in"}, {{"in", "[    0.000000] Linux version 6.6.0 (builder@host) #1 SMP\n"}}).output ==
          "no incidents\n");
    for (const char* const other : {"", "sh: dmesg: not found\n", "main;load 7\n"})
        CHECK(dumps({"in"}, {{"in", other}}).status == perfcore_tool::exit_status::unusable);
}
