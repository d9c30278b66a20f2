#pragma once
#include "../harness/require.hpp"
#include "any_parser.hpp"
#include "perfcore.hpp"

// Inside the parser's namespace, so that renaming that gives each build its own copy.
namespace perfcore::fuzzing {

using fuzz::field;

struct smallest_config : default_config {
    static constexpr extra extras = extra::repair;
    static constexpr uint32_t line_bytes = 64;
    static constexpr uint32_t columns = 4;
    static constexpr uint32_t graph_levels = 2;
    static constexpr uint32_t cpus = 1;
    static constexpr uint32_t tasks = 1;
    static constexpr uint32_t call_bytes = 64;
};

struct short_full_config : full_config {
    static constexpr uint32_t line_bytes = fuzz::full_line_bytes;
};

/// Calls every accessor of every event.
class copier : public handler {
public:
    explicit copier(fuzz::parser_user& user) : user_(user) {}

    control on_section(const section& e) {
        begin_table(fuzz::kind::section, e);
        put(field::format, e.format());
        put(field::printer, e.printer());
        put(field::name, e.name());
        put(field::period, e.period());
        put(field::samples, e.samples());
        put(field::samples_are_rounded, e.samples_are_rounded());
        put(field::lost, e.lost());
        return deliver();
    }
    control on_symbol(const symbol& e) {
        begin_table(fuzz::kind::symbol, e);
        put_function(e);
        put(field::level, e.level());
        put(field::address, e.address());
        put(field::tid, e.tid());
        put(field::children, e.children());
        put(field::self, e.self());
        put(field::baseline, e.baseline());
        put(field::delta, e.delta());
        put(field::samples, e.samples());
        put(field::period, e.period());
        put(field::is_subtotal, e.is_subtotal());
        put(field::comm, e.comm());
        put(field::value, e.value());
        put(field::unit, e.unit());
        put(field::cpu, e.cpu());
        put(field::time_ns, e.time_ns());
        put(field::nanoseconds, e.nanoseconds());
        put(field::self_nanoseconds, e.self_nanoseconds());
        return deliver();
    }
    control on_sample(const sample& e) {
        begin_traced(fuzz::kind::sample, e);
        put(field::name, e.name());
        put(field::tid, e.tid());
        put(field::tgid, e.tgid());
        put(field::period, e.period());
        put(field::payload, e.payload());
        put(field::reason, e.reason());
        put(field::heading, e.heading());
        return deliver();
    }
    control on_frame(const frame& e) {
        begin_call(fuzz::kind::frame, e);
        put(field::frame_kind, e.kind());
        put(field::percent, e.percent());
        put(field::count, e.count());
        put(field::address, e.address());
        put(field::offset, e.offset());
        put(field::inlined, e.inlined());
        put(field::unreliable, e.unreliable());
        put(field::source, e.source());
        put(field::arguments, e.arguments());
        put(field::caller, e.caller());
        return deliver();
    }
    control on_stack_end(const stack_end& e) {
        begin(fuzz::kind::stack_end, e.line());
        put(field::comm, e.comm());
        put(field::period, e.period());
        return deliver();
    }
    control on_duration(const duration& e) {
        begin_call(fuzz::kind::duration, e);
        put(field::nanoseconds, e.nanoseconds());
        put(field::self_nanoseconds, e.self_nanoseconds());
        put(field::retval, e.retval());
        put(field::is_leaf, e.is_leaf());
        put(field::is_matched, e.is_matched());
        return deliver();
    }
    control on_note(const note& e) {
        begin_traced(fuzz::kind::note, e);
        put(field::note_kind, e.kind());
        put(field::text, e.text());
        put(field::reason, e.reason());
        put(field::lost, e.lost());
        return deliver();
    }
    control on_problem(const problem& e) {
        begin(fuzz::kind::problem, e.line());
        const std::string_view message = e.message();
        put(field::message, text(message.data(), message.size()));
        put(field::code, e.code());
        put(field::offset, e.offset());
        return deliver();
    }

private:
    void begin(fuzz::kind which, uint64_t line) {
        copy_.begin(which);
        put(field::line, line);
    }
    template <class Event>
    void begin_table(fuzz::kind which, const Event& e) {
        begin(which, e.line());
        for (size_t i = 0; i < e.column_count(); ++i) {
            const column each = e.column_at(i);
            copy_.add({each.title(), each.value(), static_cast<uint8_t>(each.role())});
        }
        const column beyond = e.column_at(e.column_count());
        fuzz::require(!beyond.title().has_value() && !beyond.value().has_value(), "no column lies past the last");
    }
    template <class Event>
    void begin_traced(fuzz::kind which, const Event& e) {
        begin(which, e.line());
        put(field::cpu, e.cpu());
        put(field::pid, e.pid());
        put(field::comm, e.comm());
        put(field::time_ns, e.time_ns());
    }
    template <class Event>
    void begin_call(fuzz::kind which, const Event& e) {
        begin_traced(which, e);
        put_function(e);
        put(field::task, e.task());
        put(field::track, e.track());
    }
    template <class Event>
    void put_function(const Event& e) {
        put(field::name, e.name());
        put(field::name_is_cut, e.name_is_cut());
        put(field::dso, e.dso());
        put(field::depth, e.depth());
    }

    void put(field which, text value) { copy_.set_text(which, value.data(), value.size()); }
    void put(field which, percentage value) { copy_.set_number(which, value.hundredths()); }
    void put(field which, decimal value) {
        copy_.set_number(which, value.digits());
        copy_.set_number(field::decimals, value.decimals());
    }
    template <class T>
    void put(field which, maybe<T> value) {
        if (value.has_value()) put(which, value.value());
    }
    template <class Number>
    void put(field which, Number value) {
        copy_.set_number(which, value);
    }
    control deliver() { return static_cast<control>(user_.on_event(copy_)); }

    fuzz::parser_user& user_;
    fuzz::event copy_;
};

template <class Config>
class adapter final : public fuzz::any_parser {
public:
    explicit adapter(parser<copier, Config>& target) : parser_(target) {}

    fuzz::position feed(const char* data, size_t size) override { return position_of(parser_.feed(data, size)); }
    fuzz::position flush() override { return position_of(parser_.flush()); }
    fuzz::position gap() override { return position_of(parser_.gap()); }
    fuzz::position finish() override { return position_of(parser_.finish()); }
    void reset() override { parser_.reset(); }
    std::string_view storage() const override { return {reinterpret_cast<const char*>(&parser_), sizeof parser_}; }
    fuzz::capacities limits() const override { return {Config::columns, Config::tasks}; }

private:
    static fuzz::position position_of(const result& outcome) {
        return {static_cast<uint8_t>(outcome.status()), outcome.consumed(), outcome.offset(), outcome.line(),
                outcome.problems()};
    }

    parser<copier, Config>& parser_;
};

/// The parser is a variable of its own, so that a sanitizer guards both its ends.
template <class Config>
[[gnu::noinline]] void lend(copier& target, format expected, fuzz::parser_user& user) {
    parser<copier, Config> reader(target, expected);
    adapter<Config> erased(reader);
    user.drive(erased);
}

inline void lend(fuzz::configuration config, uint8_t expected_format, fuzz::parser_user& user) {
    copier target(user);
    const auto expected = static_cast<format>(expected_format);
    switch (config) {
        case fuzz::configuration::standard: return lend<default_config>(target, expected, user);
        case fuzz::configuration::smallest: return lend<smallest_config>(target, expected, user);
        case fuzz::configuration::small: return lend<small_config>(target, expected, user);
        case fuzz::configuration::full: return lend<short_full_config>(target, expected, user);
        case fuzz::configuration::console: return lend<console_config>(target, expected, user);
        case fuzz::configuration::oops: return lend<oops_config>(target, expected, user);
    }
}

}  // namespace perfcore::fuzzing
