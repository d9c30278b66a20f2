#pragma once
#include "delivery.hpp"

namespace perfcore {
namespace detail {

/// The loops that most of a capture goes through in a build for speed. They do what the engine's steps would, without
/// its search for the phase.
template <class Config, class Handler>
class quick_lines {
public:
    /// Goes on until the engine must take a step, or a callback objects.
    static PERFCORE_DETAIL_HOT control run(engine<Config>& reader, span& input, Handler& target) {
        if (owner::reflows && reader.phase_ == phase::flowing && !reader.out_.is_pending())
            return read_collapsed_records(reader, target);
        return reader.is_before_line() ? reader.formats_.visit(visitor{reader, input, target}) : control::proceed;
    }

private:
    using owner = engine<Config>;
    using phase = typename owner::phase;

    struct visitor {
        owner& reader;
        span& input;
        Handler& target;

        template <class Format>
        PERFCORE_DETAIL_HOT control operator()(Format& format) const {
            if (has_trait<Format>(trait::takes_unexamined_lines) && !reader.needs_next_line() &&
                !reader.unknown_.is_in_run() && !reader.unknown_.is_withholding())
                return read_lines(reader, format, input, target);
            return take_first_line(reader, input) ? hand_back(reader, control::proceed) : control::proceed;
        }
    };

    static PERFCORE_DETAIL_APART control read_collapsed_records(owner& reader, Handler& target) {
        control wanted = control::proceed;
        while (wanted == control::proceed && reader.phase_ == phase::flowing) {
            reader.out_.clear_values();
            reader.read_flow();
            reader.settle_unknown_text();
            wanted = delivery<Handler, Config, format_switch<Config>>(target, reader).run();
        }
        return wanted;
    }

    /// Offers lines to a format unexamined, up to the first that it declines.
    template <class Format>
    static PERFCORE_DETAIL_APART control read_lines(owner& reader, Format& format, span& input, Handler& target) {
        const bool has_prefix = reader.prefixes_.is_any_known();
        const bool may_take_more = reader.may_take_line();
        bool has_line = take_first_line(reader, input);
        stop_cursor stops(input, input.begin);
        for (; has_line; has_line = may_take_more && take_next_line(reader, input, stops)) {
            if (has_telling_ends(reader.line_) && needs_repair(reader.line_))
                return hand_back(reader, control::proceed);
            if (has_prefix) reader.prefixes_.skip_known(reader.line_);
            for (step taken = step::again; taken != step::done;) {
                taken = read_unexamined(reader, format);
                if (taken == step::declined) return hand_back(reader, control::proceed);
                const control wanted = delivery<Handler, Config, Format>(target, reader).run();
                if (wanted == control::proceed) continue;
                if (taken == step::partly) reader.phase_ = phase::reading_rest;
                return taken == step::again ? hand_back(reader, wanted) : wanted;
            }
        }
        return control::proceed;
    }

    /// It may have been gathered in the buffer already.
    static PERFCORE_DETAIL_APART bool take_first_line(owner& reader, span& input) {
        if (reader.phase_ == phase::gathered) {
            reader.phase_ = phase::between_lines;
            reader.mark_line(reader.line_);
            return true;
        }
        reader.line_.ends = ending::newline;
        stop_cursor stops(input, input.begin);
        return take_next_line(reader, input, stops);
    }

    static PERFCORE_DETAIL_HOT bool take_next_line(owner& reader, span& input, stop_cursor& stops) {
        span raw = {};
        if (!reader.splitter_.take_in_place(input, stops, raw, reader.line_.next, reader.out_)) return false;
        reader.mark_line(raw);
        return true;
    }

    static constexpr bool is_telling(char c) { return static_cast<uint8_t>(c - '<') <= '>' - '<' || c == '`'; }

    /// Whether a line starts or ends as markup does, or ends in `=` or `=20`. It only keeps the work off most lines.
    static PERFCORE_DETAIL_HOT bool has_telling_ends(const span& text) {
        if (text.size() < sizeof "=20" - 1)
            return !text.empty() && (is_telling(*text.begin) || is_telling(text.end[-1]));
        return is_telling(*text.begin) || is_telling(text.end[-1]) || text.end[-3] == '=';
    }

    /// Whether begin_line() would do more than take a prefix off.
    static PERFCORE_DETAIL_APART bool needs_repair(const line& in) {
        return (owner::cleans && has_encoded_end(in)) || (owner::strips_markup && has_markup(in));
    }

    template <class Format>
    static PERFCORE_DETAIL_HOT step read_unexamined(owner& reader, Format& format) {
        reader.out_.clear_values();
        reader.line_.is_unexamined = true;
        const step taken = format.read(reader.line_, reader.out_);
        reader.line_.is_unexamined = false;
        if (taken == step::declined) reader.out_.problems.clear();
        if (taken == step::done && !reader.line_.empty()) reader.unknown_.end_run();
        return taken;
    }

    /// Leaves a line to the engine's steps, with its prefix. Returns `wanted`.
    static PERFCORE_DETAIL_APART control hand_back(owner& reader, control wanted) {
        reader.line_.begin = *reader.raw_begin_;
        reader.begin_line();
        return wanted;
    }
};

}  // namespace detail
}  // namespace perfcore
