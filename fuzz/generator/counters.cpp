// perf stat, BPF stacks and function profiles.
#include "names.hpp"
#include "printers.hpp"
#include "spelling.hpp"

namespace fuzz {
namespace {

struct locale {
    std::string group_mark;
    std::string decimal_mark;

    std::string spell(uint64_t digits, bool has_decimals) const {
        std::string whole = std::to_string(has_decimals ? digits / 100 : digits);
        for (size_t at = whole.size(); at > 3;) whole.insert(at -= 3, group_mark);
        return has_decimals ? whole + decimal_mark + zero_padded(digits % 100, 2) : whole;
    }
};

struct counter {
    std::string time;
    std::string cpu;
    std::string value;
    std::string unit;
    std::string name;
};

enum class stat_layout : uint8_t { plain, separated, json };

locale locale_of(stat_layout layout, choices& choose) {
    if (layout != stat_layout::plain) return {"", "."};
    return choose.pick<locale>({{",", "."}, {".", ","}, {"'", "."}, {" ", ","}, {"\xe2\x80\xaf", ","}, {"", "."}});
}

std::string plain_row(const counter& row, choices& choose) {
    return (row.time.empty() ? "" : align_right(row.time, 16) + " ") +
           (row.cpu.empty() ? "" : align_left("CPU" + row.cpu, 7)) + align_right(row.value, 18) + " " +
           align_left(row.unit, 4) + " " + align_left(row.name, 32) +
           choose.pick({"", " #    0.821 CPUs utilized", " #    1.20  insn per cycle  ( +-  0.86% )  (66.67%)"});
}

std::string separated_row(const counter& row, const std::string& separator) {
    std::string line = row.time.empty() ? "" : align_right(row.time, 16) + separator;
    if (!row.cpu.empty()) line += "CPU" + row.cpu + separator;
    for (const std::string& cell : {row.value, row.unit, row.name}) line += cell + separator;
    return line + "7391020" + separator + "100.00" + separator + separator;
}

std::string json_row(const counter& row) {
    const auto member = [](const std::string& key, const std::string& value) {
        return '"' + key + "\" : \"" + value + "\", ";
    };
    return "{" + (row.time.empty() ? "" : "\"interval\" : " + row.time + ", ") +
           (row.cpu.empty() ? "" : member("cpu", row.cpu)) + member("counter-value", row.value) +
           member("unit", row.unit) + member("event", row.name) + "\"pcnt-running\" : 100.00}";
}

expectation& expect_frame(capture& out, const std::string& name, size_t depth) {
    return out.expect(kind::frame).text(field::name, name).number(field::depth, depth);
}

}  // namespace

capture print_perf_stat(choices& choose) {
    capture out(perfcore::format::perf_stat);
    const auto layout =
        choose.pick({stat_layout::plain, stat_layout::plain, stat_layout::separated, stat_layout::json});
    const bool is_plain = layout == stat_layout::plain;
    const locale spelling = locale_of(layout, choose);
    const std::string separator = choose.pick({",", ";", "|"});
    const bool has_times = choose.one_in(3);
    const bool has_cpus = choose.one_in(3);
    if (is_plain)
        out.print(has_times ? "#           time             counts unit events"
                            : " Performance counter stats for './app':");
    out.expect_section(perfcore::printer::perf);

    for (size_t i = 0, rows = choose.between(1, 6); i < rows; ++i) {
        const bool is_counted = !choose.one_in(6);
        const std::string unit = choose.pick({"", "", "msec", "Joules"});
        const uint64_t digits = choose.number(56);
        const uint64_t time = 1000000000 * (i + 1) + 21044;
        const std::string name =
            choose.pick({"cycles:u", "task-clock", "cpu/event=0x3c,umask=1/"}) + std::string(i, 'k');
        const counter row = {has_times ? fixed_point(time, 9) : "", has_cpus ? std::to_string(i) : "",
                             is_counted ? spelling.spell(digits, !unit.empty()) : "<not counted>", unit, name};
        out.print(is_plain                      ? plain_row(row, choose)
                  : layout == stat_layout::json ? json_row(row)
                                                : separated_row(row, separator));
        out.expect(kind::symbol)
            .text(field::name, name)
            .text(field::unit, unit)
            .number(field::value, digits, is_counted)
            .number(field::decimals, unit.empty() ? 0 : 2, is_counted)
            .number(field::time_ns, time, has_times)
            .number(field::cpu, i, has_cpus);
        out.expect(kind::stack_end);
    }
    if (is_plain && !has_times) {
        out.print("");
        out.print("       1" + spelling.decimal_mark + "208879112 seconds time elapsed");
        out.expect(kind::symbol)
            .text(field::name, "elapsed")
            .number(field::value, 1208879112)
            .number(field::decimals, 9);
        out.expect(kind::stack_end);
    }
    return out;
}

capture print_bpf_stacks(choices& choose) {
    capture out(perfcore::format::bpf_stacks);
    names name(choose);
    const bool is_bcc = choose.one_in(2);
    out.print(is_bcc ? "Sampling at 49 Hertz of all threads by user + kernel stack... Hit Ctrl-C to end."
                     : "Attaching 1 probe...");
    out.expect_section(is_bcc ? perfcore::printer::bcc : perfcore::printer::bpftrace);
    for (size_t left = choose.between(1, 4); left != 0; --left) {
        const std::string map = choose.pick({"", "bytes"});
        const std::string comm = name.comm();
        const bool is_comm_first = !is_bcc && choose.one_in(3);
        const uint64_t count = choose.number(64);
        const auto expect_sample = [&] {
            out.expect(kind::sample)
                .text(field::name, is_bcc ? "" : map)
                .text(field::comm, is_comm_first ? comm : "")
                .inherits({field::comm});
        };
        out.print(is_bcc ? "" : "@" + map + "[" + (is_comm_first ? comm + ", " : ""));
        if (!is_bcc) expect_sample();
        for (size_t depth = 0, frames = choose.between(1, 8); depth < frames; ++depth) {
            const std::string function = name.kernel_function() + choose.pick({"", "", "(int, char const*)"});
            const uint64_t offset = choose.number(20);
            if (depth != 0 && choose.one_in(6)) out.print(is_bcc ? "    --" : ", ");
            out.print("    " + function + (is_bcc ? "" : "+" + std::to_string(offset)));
            if (is_bcc && depth == 0) expect_sample();
            expect_frame(out, function, depth).number(field::offset, offset, !is_bcc);
        }
        if (is_bcc) out.print("    -                " + comm + " (4021)");
        out.print((is_bcc ? "        " : is_comm_first ? "]: " : ", " + comm + "]: ") + std::to_string(count));
        out.expect(kind::stack_end).number(field::period, count).text(field::comm, is_comm_first ? "" : comm);
    }
    return out;
}

capture print_function_profile(choices& choose) {
    capture out(perfcore::format::function_profile);
    names name(choose);
    const bool is_uftrace = choose.one_in(2);
    for (size_t tables = choose.between(1, 2); tables != 0; --tables) {
        out.print(is_uftrace ? "  Total time   Self time       Calls  Function"
                             : "  Function                               Hit    Time            Avg             s^2");
        out.expect_section(is_uftrace ? perfcore::printer::uftrace : perfcore::printer::kernel);
        out.print(is_uftrace ? "  ==========  ==========  ==========  ===================="
                             : "  --------                               ---    ----            ---             ---");
        out.end_heading();
        for (size_t left = choose.between(1, 6); left != 0; --left) {
            const std::string function = is_uftrace ? name.identifier() + choose.pick({"", "::operator new"})
                                                    : name.kernel_function().substr(0, 30);
            const std::string calls = std::to_string(choose.number(32));
            const uint64_t total = choose.number(19) + 1;
            const uint64_t self = total / choose.between(1, 4);
            const std::string time = fixed_point(total, 3) + (is_uftrace ? " ms" : " us");
            out.print(is_uftrace
                          ? align_right(time, 12) + align_right(self != 0 ? fixed_point(self, 3) + " us" : "", 12) +
                                align_right(calls, 12) + "  " + function
                          : "  " + align_left(function, 30) + align_right(calls, 12) + "    " + align_left(time, 16) +
                                "0.090 us        1.250 us    ");
            out.expect(kind::symbol)
                .text(field::name, function)
                .text(field::samples, calls)
                .number(field::nanoseconds, is_uftrace ? total * 1000 : total)
                .number(field::self_nanoseconds, self, is_uftrace);
            out.expect(kind::stack_end);
        }
    }
    return out;
}

}  // namespace fuzz
