#pragma once
#include "../calls/call_body.hpp"
#include "../input/cleanup.hpp"

// The short cuts in this folder take the commonest records in one pass, and leave all others to the grammars.
// Each gives exactly what its grammar would. PERFCORE_SCAN_BYTES has none, and the fuzzers hold them against it.
namespace perfcore {
namespace detail {

struct plain_call {
    const char* end;
    size_t spaces;  ///< Between the bar and the body.
    body_kind kind;

    bool is_indented() const { return spaces >= 2; }
    uint32_t depth() const { return is_indented() ? static_cast<uint32_t>(spaces - 2) / 2 : 0; }
};

/// The kernel's `12.480 us   `, in nanoseconds. Returns where the bar should be, or null.
PERFCORE_DETAIL_HOT const char* read_plain_duration(const char* p, uint64_t& nanoseconds) {
    uint32_t value = 0;
    const char* const begin = p;
    for (; is_digit(*p) && p - begin < 5; ++p) value = value * 10 + static_cast<uint8_t>(*p - '0');
    if (p == begin || p[0] != '.' || !is_digit(p[1]) || !is_digit(p[2]) || !is_digit(p[3]) || p[4] != ' ' ||
        p[5] != 'u' || p[6] != 's') {
        return nullptr;
    }
    nanoseconds = value * 1000U + static_cast<uint32_t>((p[1] - '0') * 100 + (p[2] - '0') * 10 + (p[3] - '0'));
    return p + 7;
}

/// ` 1) + 12.480 us   |    f();`, `f() {` or `}`, at any spacing. The kind is `none` for anything else.
/// It may look as far as `limit`, but what it takes holds no line end, and nothing to clean.
PERFCORE_DETAIL_HOT plain_call read_plain_call(const char* p, const char* limit, record& out) {
    const plain_call other = {p, 0, body_kind::none};
    const size_t longest_columns = 64;
    if (distance(p, limit) < longest_columns) return other;
    const char* const columns_limit = p + 24;
    while (*p == ' ' && p != columns_limit) ++p;
    uint32_t cpu = 0;
    const char* const cpu_begin = p;
    for (; is_digit(*p) && p - cpu_begin < 4; ++p) cpu = cpu * 10 + static_cast<uint8_t>(*p - '0');
    if (p == cpu_begin || *p != ')') return other;
    p = find_first<none_of<' '>>(p + 1, p + 17);
    out.present = 0;
    out.set(id_field::cpu, cpu);
    if (*p != '|') {
        if (!is_digit(*p)) {
            if (*p != '+' && *p != '!' && *p != '#') return other;
            p += p[1] == ' ' ? 2 : 1;
        }
        p = read_plain_duration(p, out.slot(number_field::amount));
        if (p == nullptr) return other;
        out.set(number_field::amount);
        p = find_first<none_of<' '>>(p, at_most(p, limit, 16));
        if (p == limit || *p != '|') return other;
    }
    const char* const body = find_first<none_of<' '>>(p + 1, limit);
    const size_t spaces = distance(p + 1, body);
    if (spaces == 0 || body == limit) return other;
    if (*body == '}') return plain_call{body + 1, spaces, body_kind::exit};
    if (!is_letter(*body) && *body != '_') return other;
    p = find_first<any_of<'(', ' ', '\t', '\n', '\r', escape, no_break_lead, '\0'>>(body, limit);
    if (distance(p, limit) < 4 || p[0] != '(' || p[1] != ')') return other;
    out.set(text_field::name, body, p);
    if (p[2] == ';') return plain_call{p + 3, spaces, body_kind::leaf};
    return p[2] == ' ' && p[3] == '{' ? plain_call{p + 4, spaces, body_kind::entry} : other;
}

}  // namespace detail
}  // namespace perfcore
