#pragma once
#include "../bytes/scan.hpp"
#include "optional.hpp"

namespace perfcore {
namespace detail {

PERFCORE_DETAIL_APART const char* skip_gap(const char* p, const char* end) { return skip_indent(p, end); }

/// skip_blanks() between words, where there is mostly one space, and else the padding of a column.
inline const char* skip_space_or_gap(const char* p, const char* end) {
    if (p != end && *p == ' ') ++p;
    return p != end && byte_of(*p) <= ' ' ? skip_gap(p, end) : p;
}

/// Reads a record from left to right, for grammars in which the width of a blank means nothing.
/// It always stands at a byte that is no blank, or at the end. A take that fails does not move it.
class word_reader {
public:
    explicit word_reader(const span& text) : end_(text.end) { skip_to(text.begin); }

    const char* position() const { return next_; }
    const char* end() const { return end_; }
    /// The end of what was taken, without the blanks after it.
    const char* taken_end() const { return taken_end_; }
    bool at_end() const { return next_ == end_; }
    char next_byte() const { return peek(next_, end_); }
    span next_word() const { return span{next_, token_end(next_, end_)}; }
    span rest() const { return span{next_, end_}; }

    void skip_to(const char* p) {
        taken_end_ = p;
        next_ = scans_wide ? skip_space_or_gap(p, end_) : skip_blanks(p, end_);
    }

    bool take(const char* literal) {
        if (scans_wide && next_byte() != *literal) return false;
        return take_up_to(after(next_, end_, literal));
    }
    /// Digits that run into a word are no id.
    bool take_id(optional_id& id) {
        const char* const p = skip_digits(next_, end_);
        return (at_boundary(p, end_) || is_one_of(*p, ",:.")) && take_up_to(read_id(next_, end_, id));
    }
    /// Fails if `p` is null.
    bool take_up_to(const char* p) {
        if (p != nullptr) skip_to(p);
        return p != nullptr;
    }
    span take_word() {
        const span taken = next_word();
        skip_to(taken.end);
        return taken;
    }

private:
    const char* taken_end_;
    const char* next_;
    const char* end_;
};

/// Stands in for a name that must be known again after its line is gone (FNV-1a).
inline uint32_t fingerprint_of(span name) {
    uint32_t hash = 2166136261U;
    for (const char* p = name.begin; p != name.end; ++p) hash = (hash ^ byte_of(*p)) * 16777619U;
    return hash;
}

}  // namespace detail
}  // namespace perfcore
