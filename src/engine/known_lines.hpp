#pragma once
#include "delivery.hpp"

namespace perfcore {
namespace detail {

/// The loops that most of a capture goes through in a build that learns. They do what the engine's steps would, without
/// its search for the phase.
template <class Config, class Handler>
class known_lines {
public:
    /// Goes on until the engine must take a step, or a callback objects.
    static PERFCORE_DETAIL_HOT control run(engine<Config>& reader, span& input, Handler& target) {
        if (owner::reflows && reader.phase_ == phase::flowing && !reader.out_.is_pending())
            return read_collapsed_records(reader, target);
        return reader.may_read_known() ? reader.formats_.visit(visitor{reader, input, target}) : control::proceed;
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
            return read_lines(reader, format, input, target);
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

    /// It is compiled for each format, and ends with the first line that does not fit a learnt layout.
    template <class Format>
    static PERFCORE_DETAIL_APART control read_lines(owner& reader, Format& format, span& input, Handler& target) {
        const bool has_prefix = reader.prefixes_.is_any_known();
        const bool may_read = !reader.is_line_waiting();
        const bool may_take_more = reader.may_take_line();
        span raw = reader.line_;
        if (reader.phase_ != phase::gathered && !take_line(reader, input, raw)) return control::proceed;
        reader.phase_ = phase::between_lines;
        reader.line_.ends = ending::newline;
        do {
            reader.mark_line(raw);
            const bool is_plain = may_read && !needs_repair(reader.line_);
            step taken = is_plain ? read_known(reader, format, has_prefix) : step::declined;
            for (; taken == step::again || taken == step::partly; taken = read_known(reader, format, false)) {
                const control wanted = delivery<Handler, Config, Format>(target, reader).run();
                if (wanted == control::proceed) continue;
                if (taken == step::again) hand_back(reader);
                if (taken == step::partly) reader.phase_ = phase::reading_rest;
                return wanted;
            }
            if (taken == step::declined) {
                hand_back(reader);
                if (!is_extra<Format>() || !is_plain || !read_short_line(reader)) break;
            }
            const control wanted = delivery<Handler, Config, Format>(target, reader).run();
            if (wanted != control::proceed) return wanted;
        } while (may_take_more && take_line(reader, input, raw));
        return control::proceed;
    }

    /// Whether begin_line() would do more than take a prefix off.
    static PERFCORE_DETAIL_HOT bool needs_repair(const line& in) {
        return owner::repairs && ((owner::cleans && has_encoded_end(in)) || has_markup(in));
    }

    static PERFCORE_DETAIL_HOT bool take_line(owner& reader, span& input, span& raw) {
        return reader.splitter_.take_in_place(input, raw, reader.line_.next, reader.out_);
    }

    template <class Format>
    static PERFCORE_DETAIL_HOT step read_known(owner& reader, Format& format, bool has_prefix) {
        if (has_prefix) reader.prefixes_.skip_known(reader.line_);
        reader.out_.clear_values();
        reader.line_.is_unexamined = has_trait<Format>(trait::takes_unexamined_lines);
        const step taken = has_trait<Format>(trait::takes_unexamined_lines)
                               ? format.read(reader.line_, reader.out_)
                               : as_step(format.read_known(reader.line_, reader.out_));
        reader.line_.is_unexamined = false;
        if (taken == step::declined) reader.out_.problems.clear();
        if (taken == step::done && !reader.line_.empty()) reader.unknown_.end_run();
        return taken;
    }

    static constexpr step as_step(step taken) { return taken; }
    static constexpr step as_step(bool is_taken) { return is_taken ? step::done : step::declined; }

    /// Leaves a line to the engine's steps, with its prefix.
    static void hand_back(owner& reader) {
        reader.line_.begin = *reader.raw_begin_;
        reader.begin_line();
    }

    /// Few lines of an extra fit a layout, so the others too are read without leaving the loop: this is what arrive()
    /// and the step after it do to a short line. Returns whether the next line may be taken.
    static PERFCORE_DETAIL_APART bool read_short_line(owner& reader) {
        if (!reader.formats_.is_too_short_for_many(reader.line_) || reader.unknown_.is_withholding()) return false;
        reader.phase_ = phase::reading;
        reader.is_flowing_ = false;
        reader.out_.clear_values();
        reader.read_line();
        return reader.phase_ == phase::between_lines && !reader.is_line_waiting();
    }
};

}  // namespace detail
}  // namespace perfcore
