// perf script and folded stacks as people have them: from other printers, mailed, damaged, or not a capture at all.
#include "support.hpp"

namespace {

const std::string head = "app  4021   812.004511:     250000 cycles: \n";
const std::string sample = "sample cycles comm=app tid=4021 time=812004511000 period=250000";
const std::string frames =
    "\t            11be scan+0x19 (/opt/app)\n"
    "\t            12be load+0x19 (/opt/app)\n"
    "\t            13be main+0x19 (/opt/app)\n";
const std::string stack = head + frames + "\n";
const std::string flat =
    "             app  4021   812.004511:     250000 cycles:            4011be scan+0x19 (/opt/app)\n";

/// The events of what follows `start`, which must itself give no problem.
lines after(const std::string& start, const std::string& text) {
    const lines before = data(start);
    REQUIRE(only("problem", before).empty());
    lines all = data(start + text);
    REQUIRE(all.size() >= before.size());
    all.erase(all.begin(), all.begin() + static_cast<ptrdiff_t>(before.size()));
    for (std::string& event : all) event = event.substr(0, event.find(" line="));
    return all;
}

/// As a terminal of 80 columns shows it.
std::string on_terminal(const std::string& text) {
    std::string shown;
    size_t column = 0;
    for (const char c : replaced(text, "\t", "        ")) {
        if (column == 80 && c != '\n') shown += '\n';
        column = c == '\n' ? 0 : column % 80 + 1;
        shown += c;
    }
    return shown;
}

}  // namespace

TEST_CASE("a guest's machine and CPU are no part of the command") {
    for (const std::string guest : {"VM: 3301 VCPU:001 ", "VM:123456 ", "VCPU:012 "}) {
        CHECK(data(in_turn({guest, head, frames})) == data(head + frames));
        CHECK(data(guest + flat) == data(flat));
    }
    CHECK(data("VM Thread  4021   812.004511: \n") == lines{"sample comm=VM Thread tid=4021 time=812004511000"});
}

TEST_CASE("fields after a stack are no frames") {
    for (const std::string fields : {"       1049c21be 4K\n", "       1049c21be\n", " 2M\n"}) {
        CHECK(data(in_turn({head, frames, fields, stack})) == data(stack + stack));
    }
}

TEST_CASE("an id need not be padded") {
    CHECK(data("app 71 5.000100:      9 cycles:\n") == lines{"sample cycles comm=app tid=71 time=5000100000 period=9"});
    CHECK(data("app 2888 94796.944981:  9 cycles:\n") ==
          lines{"sample cycles comm=app tid=2888 time=94796944981000 period=9"});
    CHECK(data("       worker 12   812.004511: cycles:\n") == lines{"sample cycles comm=worker 12 time=812004511000"});
}

TEST_CASE("a side-band record needs no time") {
    CHECK(events("app  4021 cycles: \napp  4021 PERF_RECORD_COMM: app:1/2\napp  4021 PERF_RECORD_LOST lost 3\n") ==
          lines{"section perf-script", "sample cycles comm=app tid=4021", "end",
                "note side-band PERF_RECORD_COMM: app:1/2", "note lost-events PERF_RECORD_LOST lost 3 lost=3"});
}

TEST_CASE("any event's name will do among samples that have just those fields") {
    const std::string location = "               12 ffffaf629d4cb320\n";
    CHECK(only("sample problem", events("   tlb-access:" + location + "       memory:" + location)).back() ==
          "sample memory payload=12");
}

TEST_CASE("heads and frames of perf script that a mail client wrapped") {
    CHECK(pasted_data(replaced(stack, " (/", "\n(/")) == pasted_data(stack));
    CHECK(pasted_data(replaced(stack, " load", "\nload")) == pasted_data(stack));
    CHECK(pasted_data(replaced(replaced(stack, " load", "\nload"), " (/", "\n(/")) == pasted_data(stack));
    const std::string spaced = replaced(stack, "load", "map<int, int>::at");
    CHECK(pasted_data(replaced(spaced, ", ", ",\n")) == pasted_data(spaced));
    for (const char* part : {"cycles:", "4011be", "scan", "(/opt"}) {
        CAPTURE(part);
        const std::string line = replaced(flat, "            4011be", " 4011be");
        CHECK(pasted_data(replaced(line + line, std::string(" ") + part, std::string("\n") + part)) ==
              pasted_data(flat + flat));
    }
    const std::string traced =
        "app  4021 [001]   812.004511: sched:sched_waking: comm=worker pid=70 prio=120 cpu=000\n";
    CHECK(pasted_data(replaced(traced, " prio", "\nprio") + frames) == pasted_data(traced + frames));
    const std::string wide = replaced(traced, "worker pid=70", "worker old_comm=worker pid=7\n0");
    CHECK(only("frame", pasted_data(wide + frames)) == only("frame", data(frames)));
}

TEST_CASE("a sample that was wrapped beside an address of letters keeps its frame") {
    for (const std::string address : {"     a", "  face"}) {
        const std::string line = replaced(flat, "4011be", address);
        CHECK(pasted_data(flat + replaced(line, " scan", "\nscan")) == data(flat + line));
        CHECK(pasted_data(flat + replaced(flat, "            4011be", "\n" + replaced(address, " ", ""))) ==
              data(flat + line));
    }
}

TEST_CASE("a terminal breaks samples and events inside any word") {
    const std::string event = "            load-250     [002] .....   276.924495: ";
    for (std::string name = "lock"; name.size() < 60; name += 'x') {
        CAPTURE(name);
        for (const std::string& text :
             {replaced(stack, "load", name), replaced(stack, "load", "std::" + name),
              replaced(flat + flat, "scan", name), in_turn({event, name, " <-pipe_write\n", event, "f <-g\n"}),
              in_turn({event, "sched_waking: comm=", name, " pid=70 prio=120\n", event, "f <-g\n"})}) {
            CHECK(pasted_data(on_terminal(text)) == data(text));
        }
    }
}

TEST_CASE("a name that may have had a space where it was broken is in doubt") {
    const std::string start = head + frames + "\t            14be ";
    const std::string plain(55, 'x');
    CHECK(pasted_data(start + plain + "\nx+0x1 (/a)\n") == data(start + plain + "x+0x1 (/a)\n"));
    CHECK(only("problem", pasted_data(start + "f<" + plain.substr(2) + "\nx>+0x1 (/a)\n")).size() == 1);
}

TEST_CASE("a data address above a stack is no frame, and leaves its head whole") {
    for (const std::string address :
         {"               0", "    7f65ced6ae06", "    7f65ced6ae06 table+0x8 (/opt/app)"}) {
        CAPTURE(address);
        for (const std::string& fields :
             {std::string("page-faults: "), std::string("app "), replaced(head, "\n", "")}) {
            const std::string with = in_turn({fields, address, "\n", frames, "\n"});
            const std::string without = in_turn({fields, "\n", frames, "\n"});
            CHECK(data(with + with) == data(without + without));
        }
    }
}

TEST_CASE("the instructions of -F brstackinsn are no frames") {
    const std::string code =
        "\tscan+12:\n"
        "\t00000000004011b7\tinsn: 83 fa 01 \n"
        "\t00000000004011ba\tinsn: 74 d3                   \t# PRED 6 cycles [313] 1.00 IPC\n"
        "\tcopy:\n"
        "\tffffffff81000010\tmovq  0x8(%rax), %rdx\n"
        "\tffffffff81000014\tincl (%rax)\n"
        "\t... not reaching sample ...\n";
    for (const std::string& text : {code, replaced(code, "\t", "        ")}) {
        CHECK(pasted_data(in_turn({flat, text, flat, text})) == data(flat + flat));
        CHECK(pasted_data(in_turn({stack, text, stack, text})) == data(stack + stack));
        CHECK(only("note", pasted_events(flat + text)).size() == 7);
    }
}

TEST_CASE("frames whose addresses an author cut off") {
    const std::string traced = "812.004511: sched:sched_waking: comm=worker\n";
    CHECK(only("frame problem", pasted_events(traced + "    wake+0x19 (/a)\n    map<int, int>::at+0x2 (/a)\n")) ==
          lines{"frame wake depth=0 dso=/a offset=25", "frame map<int, int>::at depth=1 dso=/a offset=2"});
    CHECK(only("frame", pasted_events(head + "  as seen in wake+0x19\n  see the file (/a)\n")).empty());
}

TEST_CASE("events whose columns an author cut off") {
    const std::string waking = " [001] 812.004511: sched_waking: comm=worker\n";
    for (const std::string& text : {waking, replaced(waking, "] ", "] d..2. ")}) {
        const lines all = pasted_events(text + text);
        CHECK(only("section problem", all) == lines{"section ftrace-events"});
        CHECK(only("sample", all) == lines(2, "sample sched_waking cpu=1 time=812004511000 payload=comm=worker"));
    }
    CHECK(pasted_data("812.004511: sched_waking: comm=worker\n") ==
          lines{"sample sched_waking time=812004511000 payload=comm=worker"});
    CHECK(pasted_data(" app-7 812.004511: sched_waking: comm=worker\n") ==
          lines{"sample sched_waking comm=app pid=7 tid=7 time=812004511000 payload=comm=worker"});
    CHECK(pasted_data(" app-7 [001] d..2. sched_waking: comm=worker\n") ==
          lines{"sample sched_waking comm=app pid=7 tid=7 cpu=1 payload=comm=worker"});
    CHECK(only("sample", pasted_data("app-7 sched_waking: comm=worker\n1.5: see_also: this\n")).empty());
    for (const char* rest : {"sched:sched_waking: comm=worker\n", "cycles:\n", "l2_miss:           4011be f (/a)\n"}) {
        const std::string text = std::string("[001]   812.004511: ") + rest;
        CHECK(only("section", pasted_events(text + text)) == lines{"section perf-script"});
    }
}

TEST_CASE("a payload that an author broke between fields, at any width") {
    for (const char* start :
         {"app-7 [001] d..2. 812.004511: sched_switch:", "app  4021 [001]   812.004511: sched:sched_switch:"}) {
        const std::string event =
            start + std::string(" prev_comm=app prev_pid=7 prev_prio=120 prev_state=S ==> next_comm=b next_pid=2\n");
        for (const std::string field : {"prev_comm", "==>", "next_pid"}) {
            for (const char* indent : {"\n", "\n        ", "\n\t"}) {
                const std::string broken = replaced(event, " " + field, indent + field);
                CHECK(pasted_data(broken + broken) == data(event + event));
            }
        }
    }
}

TEST_CASE("a stack trace goes on below an author's dots") {
    const std::string start = "app-7 [001] d..2. 812.004511: <stack trace>\n => f\n";
    CHECK(only("frame end", pasted_events(start + " ...\n => g\n")) == only("frame end", events(start + " => g\n")));
    CHECK(only("problem", pasted_events(start + " ...\n => g\n")).size() == 1);
}

TEST_CASE("a wrapped frame keeps the number of its first line") {
    feeding how;
    how.shows_lines = true;
    CHECK(only("frame", pasted_events(head + "\t              10 f\n(/a)\n  a.c:1\n", how)) ==
          lines{"frame f depth=0 dso=/a address=16 source=a.c:1 at=2"});
}

TEST_CASE("what an author writes in a stack is no frame, and no part of one") {
    const std::string traced = "app  4021 [001]   812.004511: sched:sched_waking: comm=worker pid=70 prio=120\n";
    for (const std::string gap : {"...\n", "\t...\n", "[snip]\n", "[...]\n", "Thanks,\n"}) {
        CAPTURE(gap);
        CHECK(only("sample frame", events(in_turn({traced, gap, frames, gap, frames}))) ==
              data(in_turn({traced, frames, frames})));
        CHECK(only("problem", events(in_turn({traced, gap, frames}))).size() == 1);
    }
    CHECK(after(head, "\t              10 f+0x1 (/a)   <== (hot)\n") ==
          lines{"problem malformed", "frame f depth=0 dso=/a address=16 offset=1"});
    CHECK(after(head, "\t              10 f+0x1 is slow\n") ==
          lines{"problem malformed", "frame f depth=0 address=16"});
    CHECK(after(head, "\t              10 f <-- here\n") == lines{"problem malformed", "frame f depth=0 address=16"});
    CHECK(after(head, "\t              10 *ABS*+0x9d@plt+0x0 (/a)\n") ==
          lines{"frame *ABS*+0x9d@plt depth=0 dso=/a address=16 offset=0"});
}

TEST_CASE("frames that were spliced or lost bytes") {
    const std::string start = head + frames;
    CHECK(after(start, "\t              10 f+0x1 (/o20 g+0x2 (/opt/app)\n") ==
          lines{"problem malformed", "frame f depth=3 address=16"});
    CHECK(after(start, "\t              10 f0x1 (/a)\n") ==
          lines{"problem truncated", "frame f0x1 depth=3 dso=/a address=16 cut"});
    CHECK(after(start, "\t              10 f+0x1") == lines{"problem truncated", "frame f depth=3 address=16"});
}

TEST_CASE("a head that lost bytes keeps only the values that are sure") {
    const auto damaged = [](const char* from, const char* to) { return after(stack, replaced(head, from, to)); };
    const lines timeless = {"problem malformed", "sample cycles comm=app tid=4021 period=250000"};
    CHECK(damaged("004511", "04511") == timeless);
    CHECK(damaged("812", "82") == timeless);
    CHECK(damaged("250000", "25000") ==
          lines{"problem malformed", "sample cycles comm=app tid=4021 time=812004511000"});
    CHECK(damaged("4021", "421") ==
          lines{"problem malformed", "sample cycles comm=app time=812004511000 period=250000"});
    CHECK(damaged("app  ", "app") == lines{"problem malformed", "sample cycles time=812004511000 period=250000"});
    CHECK(after(stack, "app  4021   812.004511:     2500") ==
          lines{"problem truncated", "sample comm=app tid=4021 time=812004511000"});
    // With --deltatime, times get shorter and stay padded.
    CHECK(only("problem", damaged("  812", "   12")).empty());
}

TEST_CASE("a capture that starts in the middle of a line says so") {
    for (size_t cut = flat.find("4021") + 1; cut < flat.size() - 1; ++cut) {
        CAPTURE(cut);
        CHECK(!only("problem", events(in_turn({flat.substr(cut), flat, flat}))).empty());
    }
    CHECK(only("sample", events(flat.substr(flat.find("les:")) + flat)) == lines{sample});
    CHECK(only("problem", events(frames + "\n" + stack)).size() == 1);
    CHECK(only("problem", events(frames)).empty());
}

TEST_CASE("on one line, a task that was seen before ends a payload") {
    const std::string first = "Web Content 7001 1.000000: a:out: state R\n";
    const std::string other = "Web Content 7002 1.000001: a:out: state R\n";
    CHECK(pasted_data(on_one_line(first + first + first)) == pasted_data(first + first + first));
    CHECK(only("problem", pasted_events(on_one_line(first + other))).size() == 1);
    const std::string fields = "app 73 1.000000: a:out: state=R\n";
    CHECK(pasted_data(on_one_line(fields + replaced(fields, "73", "74"))) ==
          pasted_data(fields + replaced(fields, "73", "74")));
}

TEST_CASE("a doubt about the fields of collapsed heads is raised once") {
    const std::string untimed = "app 4021 cpu-clock:\n11be scan (/opt/app)\n\n";
    CHECK(only("problem", events(untimed + untimed + untimed)).size() == 1);
}

TEST_CASE("symbols, dumps, logs and source code are no samples and no stacks") {
    for (const char* text : {
             "0000000000001139 T main\n0000000000004010 B counter\n",
             "ffffffff81000000 T _text\n",
             "\tffffffff81000000 T _text\n",
             "0000000000001139 <tally>:\n",
             "000310 0000000000000001 6c2f343662696c2f\n",
             "ffffffffff600000      4K --x--   [ anon ]\n",
             "[1234] 1700000000.123456: Getting credentials\n",
             "worker 12 main.c: started\n",
             "    call(a,\n                            1 << shift, 0);\n",
             "    x = [\n                              a for a in args]\n",
             "for (i=0;i<n;i++) total += 1\n",
             "width=4;height 2\n",
             "1;anna;2024-01-01 10\n",
             "Name:\tcat\nTgid:\t9200\nNgid:\t0\n",
             "cpu  1 2 3\nctxt 3100815\nbtime 1700000000\n",
         }) {
        CAPTURE(text);
        CHECK(only("sample frame", events(text)).empty());
    }
}

TEST_CASE("a short id is no word of the command where an author narrowed the columns") {
    const std::string idle =
        "    idle 0 [002] 100812.004511:    1 cycles: ffffffff81000104 halt+0x4 ([kernel.kallsyms])\n";
    const lines samples = only("sample", events(idle + idle));
    REQUIRE(samples.size() == 2);
    for (const std::string& each : samples) CHECK(each.find("comm=idle tid=0 cpu=2") != std::string::npos);
}

TEST_CASE("an address is no payload where an author took away its padding") {
    const std::string bare = flat.substr(0, flat.find(" scan")) + "\n";
    for (const std::string& whole : {flat, bare})
        CHECK(data(replaced(whole, "cycles:            ", "cycles:  ")) == data(whole));
    CHECK(only("frame", data(replaced(bare, "cycles:            ", "sched:sched_wakeup:  "))).empty());
}

TEST_CASE("a frame that leaves the column of the addresses above it has lost bytes") {
    for (const char* const damaged : {"\t   ad+0x19 (/opt/app)\n", "\t    12be load+0x19 (/opt/app)\n",
                                      "\t            12beload+0x19 (/opt/app)\n"}) {
        const lines problems = only("problem", pasted_data(in_turn({stack, head, frames, damaged, frames})));
        REQUIRE(problems.size() == 1);
        CHECK(problems[0].find("problem malformed line=10") == 0);
    }
}

TEST_CASE("an author who narrows several fields has damaged none") {
    CHECK(after(flat, replaced(replaced(flat, "app  4021", "app 4021"), ":     250000", ":  250000")) ==
          after(flat, flat));
}

TEST_CASE("an event that quoted-printable wrapped after a word is flagged") {
    const lines problems =
        only("problem", pasted_data("  kworker/u16:10-4021  [002]   812.004511: demo_ring_sent:   =\n"
                                    "ring=3D0x1f status=3D-5\n"));
    REQUIRE(!problems.empty());
    CHECK(problems[0].find("problem malformed line=1") == 0);
}

TEST_CASE("on one line, a frame has the source that follows a mail's quoting") {
    const std::string sourced = head + "\t            11be scan+0x19 (/opt/app)\n  scan.c:12\n";
    CHECK(only("frame", data(on_one_line(with_prefix("> ", sourced + "\n" + sourced)))) ==
          only("frame", data(sourced + "\n" + sourced)));
}

TEST_CASE("a head whose payload ends in brackets is no source of the frame above it") {
    const std::string traced =
        "             app  4021 [001]   812.004512: sched:sched_switch: app:4021 [120] S ==> sh:7 [120]\n";
    CHECK(only("sample", events(flat + traced)).size() == 2);
    CHECK(only("frame", data(flat + traced)) == only("frame", data(flat)));
}

TEST_CASE("a register that mail wrapped begins no section") {
    for (const std::string indent : {"", " ", "     ", "\t"}) {
        for (const char* above : {"RDX: 0000000000000000 RSI: 0000000000000004 RDI:\n", "CR2:\n", ""}) {
            const std::string text = in_turn({above, indent, "ffffd40000095e85\n", "RBP: ffffffffc13f66c0 R08:\n"});
            CAPTURE(text);
            CHECK(only("section", events(text + text)).empty());
        }
    }
    CHECK(after(flat, "ffffd40000095e85\n") == lines{"problem unrecognised"});
    CHECK(only("section", events("&lt;48&gt; 3d 01 f0 ff ff 73 01\n")).empty());
}

TEST_CASE("bare addresses are samples where two stand in perf's column") {
    CHECK(data(" ffffffff816eb73b\n     7f841237f3aa\n") == lines{"sample",
                                                                  "frame depth=0 address=18446744071586101051",
                                                                  "sample", "frame depth=0 address=140205218067370"});
    CHECK(only("frame", events("\tffffffff816eb73b\n\t    7f841237f3aa\n")).size() == 2);
}

TEST_CASE("a data source and weights are payload") {
    const std::string fields = flat.substr(0, flat.find("            4011be"));
    const std::string location = flat.substr(fields.size());
    for (const std::string source :
         {"      10268100142 |OP LOAD|LVL L1 hit|SNP None|TLB L1 or L2 hit|LCK No|BLK  N/A",
          "      1e05080021 |OP N/A|LVL N/A or N/A|SNP N/A|TLB N/A|LCK N/A|BLK  N/A|Region  N/A",
          "     7f65ced6ae06 table+0x8 (/opt/app)        68100142 L1 hit|SNP None|TLB L1 or L2 hit|LCK No"}) {
        for (const char* weights : {"", "              47", "              47               9"}) {
            const std::string start = in_turn({fields, source, weights});
            CAPTURE(start);
            CHECK(only("frame problem", events(start + location)) == only("frame", events(flat)));
            CHECK(only("frame problem", events(in_turn({start, "\n", frames}))) == only("frame", events(stack)));
            CHECK(only("frame problem", events(start + "\n")).empty());
        }
    }
    const std::string untimed =
        " 4021      10268100142 |OP LOAD|LVL L1 hit|SNP None|TLB L1 or L2 hit|LCK No|BLK  N/A" + location;
    CHECK(only("frame problem", events(untimed + untimed)) == only("frame", events(flat + flat)));
    const std::string bare = untimed.substr(6);
    CHECK(only("frame problem", events(bare + bare)) == only("frame", events(flat + flat)));
}

TEST_CASE("what follows a location is a field, or else a problem") {
    const auto problems = [](const std::string& rest) {
        return only("problem", events(replaced(flat, "\n", rest + "\n")));
    };
    for (const char* field :
         {" ABI:2    AX:0x1f", " ilen: 3 insn: 48 89 e5", "       1049c21be 4K", "\t\tmov %rsp, %rbp",
          " 0x4011be/0x4011c2/P/-/-/3", " scan+0x19/main+0x4/M/-/-/0", " =>     4011c2 main+0x4 (/opt/app)"}) {
        CAPTURE(field);
        CHECK(problems(field).empty());
    }
    CHECK(problems("   <== this is new").size() == 1);
}

TEST_CASE("a name has the words that a printer could give it") {
    CHECK(after(head, "\t              10 memset is the culprit\n") ==
          lines{"problem malformed", "frame memset depth=0 address=16"});
    CHECK(after(head, "\t              10 operator new (/a)\n") ==
          lines{"frame operator new depth=0 dso=/a address=16"});
    CHECK(after(head, "\t              10 itable stub (/tmp/perf-7.map)\n") ==
          lines{"frame itable stub depth=0 dso=/tmp/perf-7.map address=16"});
}

TEST_CASE("a deferred call chain goes on with the stack that ends in its cookie") {
    const std::string kernel = "\tffffffff81000010 vfs_read+0x4 ([kernel.kallsyms])\n";
    const std::string waiting = head + kernel + "\t       b00000006 (cookie) ([unknown])\n\n";
    const std::string record = "app  4021   812.004533: DEFERRED CALLCHAIN [cookie: b00000006]\n" + frames + "\n";
    const std::string merged = in_turn({head, kernel, frames, "\n"});
    CHECK(data(waiting + record + stack) == data(merged + stack));
    CHECK(only("frame", data(on_one_line(waiting + record + stack))) == only("frame", data(merged + stack)));
    const auto untimed = [](const std::string& text) {
        return replaced(replaced(text, "812.004511: ", ""), "812.004533: ", "");
    };
    CHECK(data(untimed(waiting + record)) == data(untimed(merged)));

    // Otherwise its frames are given to no sample, and the stack that lacks them is flagged.
    for (const std::string& rest : {stack + record, replaced(record, "b00000006", "b00000007") + stack}) {
        const lines all = events(waiting + rest);
        CHECK(only("sample frame", all) == data(in_turn({head, kernel, "\n", stack})));
        REQUIRE(only("problem", all).size() == 1);
        CHECK(only("problem", all)[0].find("problem truncated line=5") == 0);
    }
}

TEST_CASE("the start of a whole record is no label") {
    for (const char* text :
         {"app;Pool::size() const;free 40\napp;Pool::size() const;free 40\n", "tmux: server;a 1\ntmux: server;b 2\n",
          "<module> (app.py:10);work 3\n<module> (app.py:10) 10\n",
          "tmux: server  4021   812.004511: cycles: \ntmux: server  4021   812.004512: cycles: \n"}) {
        CAPTURE(text);
        CHECK(pasted_data(text) == data(text));
    }
    CHECK(pasted_data(with_prefix("(XEN) ", stack)) == data(stack));
    CHECK(pasted_data(with_prefix("web-1  | ", "a;b 1\na;c 2\n")) == data("a;b 1\na;c 2\n"));
}

TEST_CASE("the frames after a gap are a stack without its sample") {
    struct messages : perfcore::handler {
        std::string last;
        void on_problem(const perfcore::problem& found) { last = found.message(); }
    } seen;
    perfcore::parser<messages> reader(seen);
    const std::string start = head + frames;
    reader.feed(start.data(), start.size());
    reader.gap();
    reader.feed(frames.data(), frames.size());
    reader.finish();
    CHECK(seen.last == "a stack without its sample");
}

TEST_CASE("only -1 is an id with a sign, also after heads that had it") {
    const std::string unknown = "app    -1/-1      812.004511:       1000 cycles: \n\n";
    const std::string other = replaced(unknown, "-1/-1", "-1/-5");
    CHECK(only("sample", data(unknown + unknown + other)).back() == "sample cycles time=812004511000 period=1000");
}

TEST_CASE("a frame that starts as an earlier one did is read by itself") {
    const std::string short_frame = "\t            11be scan_all_the_rows+0x19\n";
    const std::string long_frame = "\t            11be scan_all_the_rows+0x19 (/opt/app)\n";
    const std::string text = head + short_frame + short_frame + long_frame + long_frame;
    const lines found = only("frame", data(text));
    REQUIRE(found.size() == 4);
    CHECK(found[1].find("dso=") == std::string::npos);
    CHECK(found[2].find("dso=/opt/app") != std::string::npos);
    CHECK(only("frame", data(on_one_line(text))) == found);
}

TEST_CASE("a frame that comes again is read in the light of those between") {
    const std::string bare = "\t            11be scan_all_the_rows (libscan)\n";
    const lines found = only("frame", data(head + bare + bare + "\t            11c0 main+0x1 (/opt/app)\n" + bare));
    REQUIRE(found.size() == 4);
    CHECK(found[1].find("dso=") == std::string::npos);
    CHECK(found[3].find("dso=libscan") != std::string::npos);
}

TEST_CASE("a number after a location excuses no words after it") {
    const std::string located = "app  4021   812.004511: cycles:      5583a1b2c3d4 main+0x1 (/opt/app)";
    CHECK(only("problem", data(located + "        1049c21be\n")).empty());
    CHECK(only("problem", data(located + "        1049c21be slow\n")).size() == 1);
    CHECK(only("problem", data(located + "1\n")).size() == 1);
}
