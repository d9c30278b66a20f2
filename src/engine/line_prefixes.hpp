#pragma once
#include "../core/column_memory.hpp"
#include "../input/prefix.hpp"
#include "../repair/log_label.hpp"
#include "format_switch.hpp"
#include "kernel_log.hpp"

namespace perfcore {
namespace detail {

/// Takes from a line all that stands in front of its record: quoting, timestamps, and a log's label.
template <class Config>
class line_prefixes {
public:
    void reset() {
        if (repairs) label_->forget();
        if (cleans) shapes_->forget();
        if (keeps_times) clock_->reset();
    }

    PERFCORE_DETAIL_MERGED void skip(line& in, uint64_t line_number) {
        const char* const begin = in.begin;
        if (cleans) {
            const char* const known = in.begin + recall(in);
            const char* const rest = skip_prefix<Config>(known, in.end);
            if (scans_wide && rest != known) learn(in, rest);
            in.begin = rest;
        }
        if (repairs && label_->is_known()) skip_label(in);
        if (keeps_times && in.begin != begin) clock_->note(line_number, span{begin, in.begin});
    }

    bool is_any_known() const {
        return (cleans && shapes_->last(measure::width) != 0) || (repairs && label_->is_known());
    }

    /// Skips only what was learnt. A line with any other prefix then fits no layout, and comes to skip().
    PERFCORE_DETAIL_HOT void skip_known(line& in) {
        if (cleans) in.begin += recall(in);
        if (!repairs || !label_->is_known()) return;
        if (cleans) in.begin = skip_prefix<Config>(in.begin, in.end);
        skip_label(in);
    }

    /// Learns the label of two lines in a row, if a format is sure of what follows it, and takes it from both.
    void learn_label(line& first, line& second, format_switch<Config>& formats, output& out) {
        if (!label_->learn(first, second, record_test{formats, out, first})) return;
        skip_new_label(first, out.line - 1);
        skip_new_label(second, out.line);
    }

    /// The time since boot in front of one of the last few lines.
    optional_count time_at(uint64_t line_number) const { return clock_->at(line_number); }

private:
    static constexpr bool cleans = has_any<Config>(feature::cleanup);
    static constexpr bool repairs = has_repair<Config>();
    static constexpr bool keeps_times = format_switch<Config>::reads_log_times;

    enum class measure : uint8_t { width, count };
    struct located_prefix {
        uint8_t size;
        bool ends_in_clock;  ///< In another line, a host and a tag may follow it.
    };
    static constexpr uint8_t shapes_kept = 4;  ///< The id of a kernel's caller takes a few widths.

    struct record_test {
        format_switch<Config>& formats;
        output& out;
        line text;

        bool operator()(const char* rest) {
            text.begin = cleans ? skip_prefix<Config>(rest, text.end) : rest;
            return formats.is_sure_of(text, out);
        }
        bool operator()(span rest) {
            text.end = rest.end;
            return (*this)(rest.begin);
        }
    };

    /// The size of a learnt prefix that a line starts with, or 0. More prefixes may follow.
    PERFCORE_DETAIL_HOT size_t recall(span text) {
        const auto* const known = shapes_->recall(text);
        if (known == nullptr) return 0;
        const span host = {text.begin + known->fields.size, text.end};
        const bool may_name_source =
            known->fields.ends_in_clock && token_at(token_end(host.begin, host.end), host.end).end[-1] == ':';
        return may_name_source ? 0 : known->fields.size;
    }

    void learn(span text, const char* rest) {
        const span prefix = {text.begin, rest};
        // A stamp that neither a space nor its own mark has ended could go on in another line.
        if (rest == text.end || (rest[-1] != ' ' && after_tight_prefix(text.begin, text.end) != rest)) return;
        const span last = token_before(prefix.begin, prefix.end);
        const located_prefix found = {static_cast<uint8_t>(prefix.size()),
                                      is_digit(*last.begin) && !is_one_of(last.end[-1], "];")};
        // After logcat's clock, the source may end at any colon.
        if (found.ends_in_clock && after_pattern(prefix.begin, prefix.end, "_9-9 ") != nullptr) return;
        if (shapes_->learn(prefix, found) != nullptr) shapes_->expect(measure::width, found.size);
    }

    void skip_label(line& in) const {
        in.begin = label_->skip(in);
        if (cleans) in.begin = skip_prefix<Config>(in.begin, in.end);
    }

    /// A time before the label has been noted already.
    void skip_new_label(line& in, uint64_t line_number) {
        const char* const begin = in.begin;
        skip_label(in);
        if (keeps_times && !time_at(line_number).has_value()) clock_->note(line_number, span{begin, in.begin});
    }

    part<cleans, column_memory<Config, measure, located_prefix, shapes_kept>> shapes_;
    part<repairs, log_label> label_;
    part<keeps_times, log_clock> clock_;
};

}  // namespace detail
}  // namespace perfcore
