#include "support.hpp"

#include <algorithm>
#include <filesystem>

namespace {

using perfcore::control;

class recorder : public perfcore::handler {
public:
    explicit recorder(const feeding& how) : how_(how) {}

    lines seen;
    uint64_t problems = 0;

    control on_section(const perfcore::section& e) {
        begin(std::string("section ") + name_of(e.format()), e.name());
        add("printer", e.printer() == perfcore::printer::perf || e.printer() == perfcore::printer::kernel
                           ? ""
                           : name_of(e.printer()));
        add("period", e.period()), add("samples", e.samples()), add("lost", e.lost());
        add("rounded", e.samples_are_rounded());
        return end(e.line());
    }
    control on_symbol(const perfcore::symbol& e) {
        begin("symbol", e.name());
        add("comm", e.comm()), add("dso", e.dso()),
            add("level", std::string(e.level().has_value() ? 1 : 0, e.level().value()));
        for (size_t i = 0; i < e.column_count(); ++i) {
            const perfcore::column cell = e.column_at(i);
            if (cell.role() < perfcore::column_role::comm && !how_.has_extras)
                add(std::string(cell.title()), cell.value());
        }
        if (e.value().has_value())
            add("value",
                std::to_string(e.value().value().digits()) + "e-" + std::to_string(e.value().value().decimals()));
        if (how_.has_extras) add("samples", e.samples());
        add("unit", e.unit()), add("cpu", e.cpu()), add("time", e.time_ns());
        add("ns", e.nanoseconds()), add("self", e.self_nanoseconds());
        if (e.depth() != 0) add("depth", std::to_string(e.depth()));
        add("subtotal", e.is_subtotal()), add("tid", e.tid()), add("address", e.address()), add("cut", e.name_is_cut());
        return end(e.line());
    }
    control on_sample(const perfcore::sample& e) {
        begin("sample", e.name());
        add("comm", e.comm()), add("pid", e.pid()), add("tid", e.tid()), add("tgid", e.tgid()), add("cpu", e.cpu());
        add("time", e.time_ns()), add("period", e.period()), add("payload", e.payload());
        return end(e.line());
    }
    control on_frame(const perfcore::frame& e) {
        begin("frame", e.name());
        add("depth", std::to_string(e.depth()));
        if (e.percent().has_value()) add("percent", std::to_string(e.percent().value().hundredths()));
        add("count", e.count()), add("dso", e.dso()), add("address", e.address()), add("offset", e.offset());
        add("inlined", e.inlined()), add("source", e.source()), add("arguments", e.arguments());
        add("caller", e.caller()), add("unreliable", e.unreliable()), add("cut", e.name_is_cut());
        return end(e.line());
    }
    control on_stack_end(const perfcore::stack_end& e) {
        begin("end", {});
        add("period", e.period()), add("comm", e.comm());
        return end(e.line());
    }
    control on_duration(const perfcore::duration& e) {
        begin("duration", e.name());
        add("ns", e.nanoseconds()), add("self", e.self_nanoseconds()), add("depth", std::to_string(e.depth()));
        add("cpu", e.cpu()), add("pid", e.pid()), add("time", e.time_ns()), add("retval", e.retval());
        add("cut", e.name_is_cut());
        return end(e.line());
    }
    control on_note(const perfcore::note& e) {
        begin(std::string("note ") + name_of(e.kind()), e.text());
        add("lost", e.lost());
        return end(e.line());
    }
    control on_problem(const perfcore::problem& e) {
        ++problems;
        begin(std::string("problem ") + name_of(e.code()), {});
        add("line", std::to_string(e.line())), add("offset", std::to_string(e.offset()));
        return end(e.line());
    }

private:
    void begin(const std::string& kind, perfcore::text name) {
        seen.push_back(name.has_value() ? kind + " " + std::string(name) : kind);
    }
    control end(uint64_t line) {
        if (how_.shows_lines) add("at", std::to_string(line));
        return how_.pauses ? control::pause : control::proceed;
    }
    void add(const std::string& key, const std::string& value) {
        if (!value.empty()) seen.back() += " " + key + "=" + value;
    }
    void add(const std::string& key, const char* value) { add(key, std::string(value)); }
    void add(const std::string& key, perfcore::text value) { add(key, std::string(value)); }
    void add(const std::string& key, bool is_set) {
        if (is_set) seen.back() += " " + key;
    }
    template <class Number>
    void add(const std::string& key, perfcore::maybe<Number> value) {
        if (value.has_value()) add(key, std::to_string(value.value()));
    }

    feeding how_;
};

/// Returns whether the parser takes more.
template <class Parser>
bool feed(Parser& parser, const std::string& text, const feeding& how) {
    size_t size = how.first != 0 ? how.first : how.chunk;
    for (size_t at = 0; at != text.size(); size = how.chunk) {
        const size_t end = at + std::min(size, text.size() - at);
        for (bool is_paused = true; is_paused;) {
            std::vector<char> chunk(text.data() + at, text.data() + end);
            const perfcore::result fed = parser.feed(chunk.data(), chunk.size());
            std::fill(chunk.begin(), chunk.end(), '?');
            at += fed.consumed();
            is_paused = fed.status() == perfcore::status::paused;
            if (!is_paused && !fed.ok()) return false;
        }
    }
    return true;
}

template <class Call>
perfcore::result past_pauses(Call call) {
    perfcore::result outcome = call();
    while (outcome.status() == perfcore::status::paused) outcome = call();
    return outcome;
}

template <class Config>
lines record_with(const std::vector<live_piece>& pieces, const feeding& how) {
    recorder handler(how);
    perfcore::parser<recorder, Config> parser(handler, how.named);
    for (const live_piece& piece : pieces) {
        if (!feed(parser, piece.text, how)) return handler.seen;
        if (piece.call == then::go_on) continue;
        CHECK(past_pauses([&] { return piece.call == then::flush ? parser.flush() : parser.gap(); }).ok());
        handler.seen.emplace_back(piece.call == then::flush ? "flushed" : "gap");
    }
    CHECK(past_pauses([&] { return parser.finish(); }).problems() == handler.problems);
    return handler.seen;
}

}  // namespace

lines live_events(const std::vector<live_piece>& pieces, const feeding& how) {
    if (how.is_oops_config) return record_with<perfcore::oops_config>(pieces, how);
    if (how.has_extras || how.is_pasted) return record_with<perfcore::full_config>(pieces, how);
    return how.is_tight ? record_with<tight_config>(pieces, how) : record_with<perfcore::default_config>(pieces, how);
}

lines events(const std::string& text, const feeding& how) { return live_events({{text}}, how); }

lines tight_events(const std::string& text) {
    feeding how;
    how.is_tight = true;
    return events(text, how);
}

lines only(const std::string& kinds, const lines& all) {
    lines kept;
    std::copy_if(all.begin(), all.end(), std::back_inserter(kept), [&](const std::string& line) {
        return kinds.find(line.substr(0, line.find(' '))) != std::string::npos;
    });
    return kept;
}

lines data(const std::string& text) { return only("symbol sample frame duration problem", events(text)); }

lines pasted_events(const std::string& text, feeding how) {
    how.is_pasted = true;
    return events(text, how);
}

lines pasted_data(const std::string& text) { return only("symbol sample frame duration problem", pasted_events(text)); }

lines all_captures() {
    lines names;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(PERFCORE_CAPTURES_DIR)) {
        const std::filesystem::path& path = entry.path();
        if (path.extension() == ".txt") names.push_back((path.parent_path().filename() / path.stem()).string());
    }
    std::sort(names.begin(), names.end());
    REQUIRE(names.size() > 50);
    return names;
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    std::string result;
    size_t done = 0;
    for (size_t at = 0; (at = text.find(from, done)) != std::string::npos; done = at + from.size()) {
        result.append(text, done, at - done).append(to);
    }
    return result + text.erase(0, done);
}

std::string squeezed(const std::string& text) {
    std::string result;
    for (const char c : text) {
        const bool follows_blank = result.empty() || result.back() == ' ' || result.back() == '\n';
        if (c == '\n' && !result.empty() && result.back() == ' ') result.pop_back();
        if (c != ' ' && c != '\t' && c != '\r') {
            result += c;
        } else if (!follows_blank) {
            result += ' ';
        }
    }
    return result;
}

std::string on_one_line(const std::string& text) { return squeezed(replaced(text, "\n", " ")); }

std::string with_prefix(const std::string& prefix, const std::string& text) {
    const std::string all = prefix + replaced(text, "\n", "\n" + prefix);
    return text.back() == '\n' ? all.substr(0, all.size() - prefix.size()) : all;
}
