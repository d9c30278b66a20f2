#pragma once
#include "../core/column_memory.hpp"
#include "../input/prefix.hpp"
#include "../repair/log_label.hpp"  // part: repair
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
        is_kernel_log_ = false;
    }

    void skip(line& in) {
        const char* const begin = in.begin;
        if (cleans) {
            const char* const known = in.begin + recall(in).size;
            const char* const rest = skip_prefix<Config>(known, in.end);
            if (scans_wide && rest != known) learn(in, rest);
            in.begin = rest;
        }
        if (repairs && label_->is_known()) skip_label(in);
        if (!reads_stamps) return;
        in.stamp = log_stamp();
        if (in.begin != begin) read_stamp(span{begin, in.begin}, in.stamp);
        is_kernel_log_ = is_kernel_log_ || shows_kernel_log(span{begin, in.end}, in.begin);
    }

    // part: speed
    bool is_any_known() const {
        return (cleans && shapes_->last(measure::width) != 0) || (repairs && label_->is_known());
    }

    // part: speed
    /// Skips only what was learnt. A line with any other prefix then fits no layout, and comes to skip().
    PERFCORE_DETAIL_APART void skip_known(line& in) {
        const char* const begin = in.begin;
        const located_prefix known = cleans ? recall(in) : located_prefix();
        in.begin += known.size;
        const bool has_label = repairs && label_->is_known();
        if (has_label && cleans) in.begin = skip_prefix<Config>(in.begin, in.end);
        if (has_label) skip_label(in);
        if (!reads_stamps) return;
        in.stamp.caller.clear();
        const bool has_more = known.has_caller || has_label;
        in.stamp.width = has_more ? uint8_t{0} : known.size;
        if (has_more) read_stamp(span{begin, in.begin}, in.stamp);
    }

    /// Learns the label of two lines in a row, if a format is sure of what follows it, and takes it from both.
    void learn_label(line& first, line& second, format_switch<Config>& formats, output& out) {
        if (!label_->learn(first, second, record_test{formats, out, first})) return;
        skip_new_label(first);
        skip_new_label(second);
    }

    /// Whether the text so far is a kernel's log.
    bool is_kernel_log() const { return is_kernel_log_; }

private:
    static constexpr bool cleans = has_any<Config>(feature::cleanup);
    static constexpr bool repairs = has_repair<Config>();
    static constexpr bool reads_stamps = has_extra<Config>(extra::call_trace | extra::initcalls | extra::repair);

    enum class measure : uint8_t { width, count };
    struct located_prefix {
        uint8_t size;
        bool has_caller;
        bool ends_in_clock;  ///< In another line, a host and a tag may follow it.
    };
    static constexpr uint8_t shapes_kept = 4;  ///< The id of a kernel's caller takes a few widths.

    struct record_test {
        format_switch<Config>& formats;
        output& out;
        line text;

        bool operator()(span rest) {
            text.begin = cleans ? skip_prefix<Config>(rest.begin, rest.end) : rest.begin;
            text.end = rest.end;
            return formats.is_sure_of(text, out);
        }
    };

    /// The learnt prefix that a line starts with, or an empty one. More prefixes may follow.
    PERFCORE_DETAIL_HOT located_prefix recall(span text) {
        const auto* const known = shapes_->recall(text);
        if (known == nullptr) return {};
        const span host = {text.begin + known->fields.size, text.end};
        const bool may_name_source =
            known->fields.ends_in_clock && token_at(token_end(host.begin, host.end), host.end).end[-1] == ':';
        return may_name_source ? located_prefix() : known->fields;
    }

    void learn(span text, const char* rest) {
        const span prefix = {text.begin, rest};
        // A stamp that neither a space nor its own mark has ended could go on in another line.
        if (rest == text.end || (rest[-1] != ' ' && after_tight_prefix(text.begin, text.end) != rest)) return;
        const span last = token_before(prefix.begin, prefix.end);
        log_stamp stamp = {};
        read_stamp(prefix, stamp);
        const located_prefix found = {static_cast<uint8_t>(prefix.size()), stamp.caller.has_value(),
                                      is_digit(*last.begin) && !is_one_of(last.end[-1], "];")};
        // After logcat's clock, the source may end at any colon.
        if (found.ends_in_clock && after_pattern(prefix.begin, prefix.end, "_9-9 ") != nullptr) return;
        if (shapes_->learn(prefix, found) != nullptr) shapes_->expect(measure::width, found.size);
    }

    void skip_label(line& in) const {
        in.begin = label_->skip(in);
        if (cleans) in.begin = skip_prefix<Config>(in.begin, in.end);
    }

    void skip_new_label(line& in) {
        const char* const begin = in.begin;
        skip_label(in);
        if (reads_stamps) read_stamp(span{begin, in.begin}, in.stamp);
    }

    part<cleans, column_memory<Config, measure, located_prefix, shapes_kept>> shapes_;
    part<repairs, log_label> label_;
    bool is_kernel_log_;
};

}  // namespace detail
}  // namespace perfcore
