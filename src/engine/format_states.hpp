#pragma once
#include "../core/format.hpp"

namespace perfcore {
namespace detail {

/// Which of the formats that were built: the last is 1, the one before it 2, and so on.
enum class format_id : uint8_t { none = 0 };

/// The format that a line most surely begins.
struct claim {
    format_id by;
    certainty how;
};

/// Stands in while no format reads.
struct no_format : basic_format {
    static constexpr format_description description() { return format_description(); }
    static step read(line& /*in*/, output& /*out*/) { return step::declined; }
};

template <class Format>
constexpr bool has_trait(trait wanted) {
    return Format::description().traits.has(wanted);
}

/// An extra costs the other formats no time: while one of those reads, it is not asked is_many().
template <class Format>
constexpr bool is_extra() {
    return Format::description().switches.extras != extra::none;
}

template <bool IsBuilt, class Config, class First, class... Rest>
class format_link;

/// Passes each question of the contract to the format that `id` names, or to all. Their states share storage.
template <class Config, class... Formats>
class format_states;

template <class Config, class First, class... Rest>
class format_states<Config, First, Rest...> : public format_link<is_built<Config, First>(), Config, First, Rest...> {};

template <class Config>
class format_states<Config> {
public:
    static constexpr uint8_t count = 0;
    static constexpr uint32_t extras = 0;
    static constexpr uint32_t having(trait /*wanted*/) { return 0; }
    static constexpr format_id first_having(trait /*wanted*/) { return format_id::none; }
    static constexpr format sole_format = format::automatic;
    static constexpr event_set raises() { return event_set(); }

    static claim probe(claim best, uint32_t /*asked*/, const line& /*in*/, const surroundings& /*around*/,
                       output& /*scratch*/) {
        return best;
    }
    static bool is_many(span /*whole*/, uint32_t /*asked*/) { return false; }
    static const char* read_remark(span /*text*/, output& /*out*/) { return nullptr; }

    static open_call look_up(format_id /*id*/, const output& /*event*/, uint32_t /*call*/) {
        return open_call{text(), no_caller};
    }
    static void start(format_id /*id*/, const start_conditions& /*conditions*/) {}
    static step cut(format_id /*id*/, line& /*rest*/, output& /*out*/) { return step::declined; }
    static step read(format_id /*id*/, line& /*in*/, output& /*out*/) { return step::declined; }

    // part: speed
    template <class Visitor>
    static control visit(format_id /*id*/, Visitor visitor) {
        no_format none;
        return visitor(none);
    }

    static void flush(format_id /*id*/, output& /*out*/) {}
    static bool is_unfinished(format_id /*id*/, const line& /*in*/) { return false; }
    static joint joint_between(format_id /*id*/, const line& /*unfinished*/, const line& /*next*/) {
        return joint::none;
    }
    static bool is_one(format_id /*id*/, const line& /*in*/, output& /*scratch*/) { return false; }
};

template <class Config, class First, class... Rest>
class format_link<false, Config, First, Rest...> : public format_states<Config, Rest...> {};

template <class Config, class First, class... Rest>
class format_link<true, Config, First, Rest...> {
    using others = format_states<Config, Rest...>;

public:
    static constexpr uint8_t count = others::count + 1;
    // These two have a bit for each format_id.
    static constexpr uint32_t extras = (is_extra<First>() ? 1U << count : 0U) | others::extras;
    static constexpr uint32_t having(trait wanted) {
        return (has_trait<First>(wanted) ? 1U << count : 0U) | others::having(wanted);
    }
    static constexpr format_id first_having(trait wanted) {
        return has_trait<First>(wanted) ? own : others::first_having(wanted);
    }
    static constexpr format sole_format = count == 1 ? First::description().when_alone : format::automatic;
    static constexpr event_set raises() { return First::description().raises.with(others::raises()); }

    static claim probe(claim best, uint32_t asked, const line& in, const surroundings& around, output& scratch) {
        // An extra takes no line from a format that is likely to read it.
        const bool yields = is_extra<First>() && best.by != format_id::none && best.how == certainty::likely;
        if ((asked >> count & 1U) != 0 && !yields) {
            const certainty how = probe_first(in, around, scratch);
            if (how > best.how) best = claim{own, how};
        }
        return best.how == certainty::sure ? best : others::probe(best, asked, in, around, scratch);
    }
    static bool is_many(span whole, uint32_t asked) {
        return ((asked >> count & 1U) != 0 && First::is_many(whole)) || others::is_many(whole, asked);
    }
    static const char* read_remark(span text, output& out) {
        const char* const end = First::read_remark(text, out);
        return end != nullptr ? end : others::read_remark(text, out);
    }

    open_call look_up(format_id id, const output& event, uint32_t call) const {
        return id == own ? first_.look_up(event, call) : others_.look_up(id, event, call);
    }
    void start(format_id id, const start_conditions& conditions) {
        if (id != own) return others_.start(id, conditions);
        clear_many_bytes(&first_, sizeof(First) - First::bulk_bytes);
        first_.start(conditions);
    }
    step cut(format_id id, line& rest, output& out) {
        return id == own ? first_.cut(rest, out) : others_.cut(id, rest, out);
    }
    step read(format_id id, line& in, output& out) {
        if (id != own) return others_.read(id, in, out);
        if (scans_wide) return read_first(in, out);  // part: speed
        return first_.read(in, out);
    }
    template <class Visitor>
    PERFCORE_DETAIL_HOT control visit(format_id id, Visitor visitor) {
        return id == own ? visitor(first_) : others_.visit(id, visitor);
    }
    void flush(format_id id, output& out) { return id == own ? first_.flush(out) : others_.flush(id, out); }
    bool is_unfinished(format_id id, const line& in) const {
        return id == own ? first_.is_unfinished(in) : others_.is_unfinished(id, in);
    }
    joint joint_between(format_id id, const line& unfinished, const line& next) const {
        return id == own ? first_.joint_between(unfinished, next) : others_.joint_between(id, unfinished, next);
    }
    bool is_one(format_id id, const line& in, output& scratch) const {
        return id == own ? first_.is_one(in, scratch) : others_.is_one(id, in, scratch);
    }

private:
    static constexpr format_id own = static_cast<format_id>(count);

    /// Apart, or the stack frames of all the probes would lie under the last one's.
    static PERFCORE_DETAIL_APART certainty probe_first(const line& in, const surroundings& around, output& scratch) {
        return First::probe(in, around, scratch);
    }

    // part: speed
    /// Apart, or each link on the way to a format would save the registers that its own format needs.
    PERFCORE_DETAIL_APART step read_first(line& in, output& out) {
        in.is_unexamined = false;  // Said here, it lets the compiler leave the other way out of this copy of read().
        return first_.read(in, out);
    }

    union {
        First first_;
        others others_;
    };
};

}  // namespace detail
}  // namespace perfcore
