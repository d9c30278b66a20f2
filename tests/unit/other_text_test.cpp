// Text that lies beside captures in logs and bug reports, and looks a little like them.
#include "support.hpp"

namespace {

const lines refused = {"problem unrecognised line=1 offset=0"};

}  // namespace

TEST_CASE("counters, hashes and register dumps are no samples") {
    for (const char* text : {
             "IpInReceives                    3326983            0.0\nIpInDelivers           3326983        0.0\n",
             "ext4_getblk                   1126\next4_bread                    1021\n",
             "nr_free_pages         3326983\n",
             "commit 5a8c1f0e3b2d4c6a7e9f0123456789abcdef0123\n",
             "[   12.345678] BUG: kernel NULL pointer dereference, address: 0000000000000058\n",
             "RAX: 0000000000000000 RBX: ffff888100a3c000 RCX: 0000000000000000\n",
             "sp : ffff80001234bc50\n",
             "app 0 0x12e2 d [k] f kworker/0:1 [unknown]\n",
             "Notes 2016 ([[a][b]]) on the change\n",
         }) {
        CAPTURE(text);
        CHECK(data(text) == refused);
    }
}

TEST_CASE("a register dump among samples is no sample") {
    const std::string sample = "app 1 1.000000: cycles:\n\t               1 f (/a)\n\n";
    CHECK(only("sample", events(sample + "CR2: ffff888100a3c000\n" + sample)).size() == 2);
}

TEST_CASE("simpleperf's report on one line is no header") {
    CHECK(only("problem", events("Cmdline: /bin/simpleperf record Arch: arm64 Samples: 9 Event count: 99 Overhead "
                                 "Command Symbol 60.00% app main\n")) == refused);
}

TEST_CASE("the fold marks of perf's browser are not silently taken for a part of a name") {
    const lines found = data("9.50% app app [.] main - 8.00% app app [.] work");
    CHECK(found.front() == "problem malformed line=1 offset=0");
    CHECK(only("symbol", found).front() == "symbol main comm=app dso=app level=. Overhead=9.50%");
}

TEST_CASE("a line of source code is no collapsed trace") {
    for (const char* text : {
             "inline bool at_boundary(const char* p) { return p == end || is_blank(*p); }\n",
             "block hex(block bytes) { return digits(bytes) | letters(bytes); }\n",
             "for (int i = size(); i > first; i -= step() + 1) visit(items[i]);\n",
         }) {
        CAPTURE(text);
        CHECK(data(text) == refused);
    }
}
