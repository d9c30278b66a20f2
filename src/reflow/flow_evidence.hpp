#pragma once
#include "../samples/script_head.hpp"
#include "name_extent.hpp"

// Tells a line that holds many records from one that holds a single record whose spacing was collapsed.
namespace perfcore {
namespace detail {

/// Counts, token by token, the things that a record has only one of.
class flow_evidence {
public:
    explicit flow_evidence(span whole) : whole_(whole) {}

    bool is_conclusive() {
        span earlier = {whole_.begin, whole_.begin};
        const char* const first = find_first<none_of<' ', '|'>>(whole_.begin, whole_.end);
        for (span token = token_at(first, whole_.end); !token.empty();
             earlier = token, token = token_at(token.end, whole_.end)) {
            if (weigh(token, earlier)) return true;
        }
        return false;
    }

private:
    bool weigh(span token, span earlier) {
        const char last = token.end[-1];
        const bool goes_on = token.end != whole_.end;
        if (token.size() == 1) {
            if (last == '#') return ++hashes_ >= 2 && has_header(token);
            if (last == '|') return !in_comment_ && (bodies_ != 0 || marks_ != 0) && !has_quote_;
            if (last == '{' || last == '}') {
                const bool is_body = !earlier.empty() && is_one_of(earlier.end[-1], last == '{' ? ")/" : "|);{}");
                return is_body && !in_comment_ && ++bodies_ >= 2 && !has_quote_;
            }
        }
        if (last == ':') {
            if (equals(earlier, "#") && equals(token, "tracer:"))
                return token_at(token.end, whole_.end).end != whole_.end;
            if (is_time_token(token)) return !in_comment_ && ++times_ >= 2 && is_head_field(earlier);
            if (times_ == 0 && is_all_digits(earlier) && is_event_token(token) && is_likely_event(token)) ++events_;
            return false;
        }
        if (is_level_mark(token)) return ++marks_ >= 2;
        if (equals(token, "/*")) in_comment_ = true;
        if (equals(token, "*/")) {
            in_comment_ = false;
            return goes_on && is_cpu_column(token_at(token.end, whole_.end));
        }
        if (in_comment_) return false;
        has_quote_ = has_quote_ || contains(token, "\"");
        if (last == ';' && before(token.begin, token.end, ");") != nullptr) return ++bodies_ >= 2 && !has_quote_;
        if (equals(token, "=>") && times_ != 0) return equals(earlier, "trace>");

        if (times_ + events_ != 0 && opens_object(token.begin, whole_.end))
            return ++objects_ >= 2 && !is_data_address(token);
        if (times_ + events_ != 0 && offset_start(token) != token.end && !contains(token, "="))
            return ++offsets_ >= 2 && !is_data_address(token);
        if (!is_all_digits(token)) return false;
        return marks_ + times_ == 0 && contains(earlier, ";") && earlier.end[-1] != ';' && ++stacks_ >= 2;
    }

    /// Whether a `#` that is not the first starts a header line of its own.
    bool has_header(span hash) const { return is_header_mark(hash, whole_.end) && !in_comment_; }

    static bool is_head_field(span token) {
        return !token.empty() && (is_digit(*token.begin) || is_one_of(*token.begin, "[.dDbX-KU"));
    }
    static bool is_cpu_column(span token) {
        return token.size() >= 2 && (is_digit(*token.begin) || *token.begin == '-');
    }

    /// A sample on one line has two locations if it has a data address, and then the second ends the line.
    bool is_data_address(span token) const {
        const char* const next =
            opens_object(token.begin, whole_.end) ? token.begin : skip_blanks(token.end, whole_.end);
        const bool ends_line = next == whole_.end || (*next == '(' && object_end(next, whole_.end) == whole_.end);
        return objects_ <= 2 && offsets_ <= 2 && ends_line && contains(whole_, "faults");
    }

    span whole_;
    uint16_t hashes_ = 0;
    uint16_t marks_ = 0;
    uint16_t bodies_ = 0;
    uint16_t times_ = 0;
    uint16_t events_ = 0;
    uint16_t objects_ = 0;
    uint16_t offsets_ = 0;
    uint16_t stacks_ = 0;
    bool in_comment_ = false;
    bool has_quote_ = false;
};

/// Whether a line is many, joined. Text whose line ends were lost has lost its runs of blanks too.
inline bool is_flowed(span whole) {
    whole.begin = skip_indent(whole.begin, whole.end);
    const size_t shortest = 16;
    if (whole.size() < shortest || has_gap(span{whole.begin, at_most(whole.begin, whole.end, 1024)})) return false;
    return flow_evidence(whole).is_conclusive();
}

}  // namespace detail
}  // namespace perfcore
