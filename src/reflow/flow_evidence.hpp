#pragma once
#include "../samples/folded_stack.hpp"
#include "../samples/script_head.hpp"
#include "name_extent.hpp"

// Tells a line that holds many records from one that holds a single record whose spacing was collapsed.
namespace perfcore {
namespace detail {

/// Counts, token by token, the things that a record has only one of.
class flow_evidence {
public:
    explicit flow_evidence(span whole) : whole_(whole), last_count_(whole.begin) {}

    bool is_conclusive() {
        span earlier = {whole_.begin, whole_.begin};

        for (span token = token_at(whole_.begin, whole_.end); !token.empty();
             earlier = token, token = token_at(token.end, whole_.end)) {
            if (weigh(token, earlier)) return true;
        }
        return false;
    }

private:
    PERFCORE_DETAIL_HOT bool weigh(span token, span earlier) {
        switch (token.end[-1]) {
            case '#': return token.size() == 1 && ++hashes_ >= 2 && !in_comment_ && is_header_mark(token, whole_.end);
            case '|': return token.size() == 1 && (marks_ != 0 || (bodies_ != 0 && is_code(token)));
            case '{': return token.size() == 1 && follows(earlier, ")/") && is_second_body(token);
            case '}': return token.size() == 1 && follows(earlier, "|);{}") && is_second_body(token);
            case ';': return before(token.begin, token.end, ");") != nullptr && is_second_body(token);
            case 'N':
                if (equals(token, "FUNCTION") && hashes_ != 0)
                    return token.end != whole_.end && !equals(token_at(token.end, whole_.end), "CALLS");
                break;
            case ':': return weigh_label(token, earlier);
            case '>': return times_ != 0 && equals(token, "=>") && equals(earlier, "trace>");
            case '*': in_comment_ = in_comment_ || equals(token, "/*"); return false;
            case '/': return equals(token, "*/") && close_comment(token);
            default: break;
        }
        if (is_level_mark(token)) return ++marks_ >= 2;
        if (times_ + events_ != 0) return weigh_location(token);
        return marks_ == 0 && is_all_digits(token) && weigh_count(token);
    }

    bool weigh_count(span token) {
        const bool ends_stack = folded_stack::find_separator(last_count_, token.begin, ';') != token.begin;
        last_count_ = token.end;
        return ends_stack && ++stacks_ >= 2;
    }

    static bool follows(span earlier, const char* set) { return !earlier.empty() && is_one_of(earlier.end[-1], set); }

    /// Comments and uftrace's strings can hold anything.
    bool is_code(span token) const { return !in_comment_ && find_byte(whole_.begin, token.end, '"') == token.end; }
    bool is_second_body(span token) { return !in_comment_ && ++bodies_ == 2 && is_code(token); }

    bool close_comment(span token) {
        in_comment_ = false;
        return is_cpu_column(token_at(token.end, whole_.end));
    }

    PERFCORE_DETAIL_MERGE bool weigh_label(span token, span earlier) {
        if (is_time_token(token)) return !in_comment_ && ++times_ >= 2 && is_head_field(earlier);
        if (is_latency_time(token, earlier)) return !in_comment_ && ++times_ >= 2;
        if (equals(earlier, "#") && equals(token, "tracer:")) return token_at(token.end, whole_.end).end != whole_.end;
        if (times_ == 0 && is_all_digits(earlier) && is_event_token(token) && is_likely_event(token)) ++events_;
        return false;
    }

    bool weigh_location(span token) {
        if (opens_object(token.begin, whole_.end)) return ++objects_ >= 2 && !is_data_address(token);
        if (objects_ + offsets_ != 0 && is_source_location(token)) return true;
        return closes_symbol(token) && !contains(token, "=") && ++offsets_ >= 2 && !is_data_address(token);
    }

    /// `42us+:` or `42us :`, given the word that has the colon.
    static bool is_latency_time(span token, span earlier) {
        const span time = token.size() == 1 ? earlier : token;
        const char* const unit = skip_digits(time.begin, time.end);
        const char* const rest = unit != time.begin ? after(unit, time.end, "us") : nullptr;
        return rest != nullptr && distance(rest, token.end) == 2;
    }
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
    const char* last_count_;
    uint16_t hashes_ = 0;
    uint16_t marks_ = 0;
    uint16_t bodies_ = 0;
    uint16_t times_ = 0;
    uint16_t events_ = 0;
    uint16_t objects_ = 0;
    uint16_t offsets_ = 0;
    uint16_t stacks_ = 0;
    bool in_comment_ = false;
};

/// Whether a line is many, joined. Text whose line ends were lost has lost its runs of blanks too.
inline bool is_flowed(span whole) {
    const char* const line_begin = skip_indent(whole.begin, whole.end);
    whole.begin = find_first<none_of<' ', '|'>>(line_begin, whole.end);
    const size_t shortest = 16;
    if (whole.size() < shortest || token_end(whole.begin, whole.end) == whole.end ||
        has_gap(span{line_begin, at_most(line_begin, whole.end, 1024)}))
        return false;
    return flow_evidence(whole).is_conclusive();
}

}  // namespace detail
}  // namespace perfcore
