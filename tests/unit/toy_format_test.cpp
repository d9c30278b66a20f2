// Follows "Adding a format" in docs/architecture.md with a format that src/ knows nothing of: `lap NAME 12 ms`.
#include "support.hpp"

namespace {

struct toy_config : perfcore::default_config {
    static constexpr perfcore::feature features =
        perfcore::feature::function_graph | perfcore::feature::cleanup | perfcore::feature::reflow;
};

/// A real format appends its enumerator to perfcore::format.
constexpr auto laps = static_cast<perfcore::format>(200);

}  // namespace

namespace perfcore::detail {

class lap_format : public basic_format {
public:
    static constexpr format_description description() {
        return {built_with(perfcore::feature::all), set_with(event::duration), trait_set(),
                perfcore::format::automatic};
    }

    static certainty probe(const line& in, const surroundings& around, output& /*scratch*/) {
        return around.expects(laps) && locate(in).end != nullptr ? certainty::sure : certainty::none;
    }

    step read(line& in, output& out) {
        const lap found = locate(in);
        if (found.end == nullptr || found.end != in.end) return step::declined;
        if (!has_section_) {
            has_section_ = true;
            return begin_section(out, laps, printer::unknown);
        }
        out.function.name.set(found.name);
        out.read_count(out.duration.nanoseconds, found.milliseconds, 6);
        out.raise(event::duration);
        return step::done;
    }

    static step cut(line& rest, output& /*out*/) {
        const char* const end = locate(rest).end;
        if (end == nullptr) return step::declined;
        rest.end = end;
        return step::done;
    }

    static bool is_many(span whole) { return contains(whole, " ms lap "); }

private:
    struct lap {
        span name;
        span milliseconds;
        const char* end;
    };

    static lap locate(span text) {
        const span label = token_at(text.begin, text.end);
        const span name = token_at(label.end, text.end);
        const span number = token_at(name.end, text.end);
        const span unit = token_at(number.end, text.end);
        return {name, number, equals(label, "lap") && is_all_digits(number) && equals(unit, "ms") ? unit.end : nullptr};
    }

    bool has_section_;
};

template <>
struct formats_of<toy_config> {
    using type = with_all_formats<toy_config, lap_format>;
};

}  // namespace perfcore::detail

namespace {

struct lap_log : perfcore::handler {
    void on_section(const perfcore::section& e) {
        seen.emplace_back(e.format() == laps ? "laps" : name_of(e.format()));
    }
    void on_duration(const perfcore::duration& e) {
        seen.push_back(std::string(e.name()) + " " + std::to_string(e.nanoseconds().value()));
    }
    void on_problem(const perfcore::problem& e) { seen.emplace_back(name_of(e.code())); }

    lines seen;
};

lines read_bytewise(const std::string& text) {
    lap_log log;
    perfcore::parser<lap_log, toy_config> parser(log);
    for (const char& byte : text) parser.feed(&byte, 1);
    parser.finish();
    return log.seen;
}

const std::string two_laps = "lap  boot   12 ms\nlap  mount   3 ms\n";

}  // namespace

TEST_CASE("a new format gets chunks, clean-up and collapsed text from the engine") {
    const lines expected = {"laps", "boot 12000000", "mount 3000000"};
    CHECK(read_bytewise(two_laps) == expected);
    CHECK(read_bytewise(with_prefix("> [    1.000000] ", replaced(two_laps, "\n", "\x1b[0m\r\n"))) == expected);
    CHECK(read_bytewise(on_one_line(two_laps)) == expected);
}

TEST_CASE("a new format takes turns with the others, and its problems are delivered") {
    CHECK(read_bytewise("lap a 1 ms\nhello\n 0)   1.000 us    |  f();\nlap b 99999999999999 ms\n") ==
          lines{"laps", "a 1000000", "unrecognised", "function-graph", "f 1000", "laps", "over-limit", "b 0"});
}
