#include "event.hpp"

#include <cinttypes>
#include <cstdio>

#include "hash.hpp"

namespace fuzz {
namespace {

void print_text(const char* label, std::string_view text) {
    if (text.data() != nullptr) std::fprintf(stderr, " %s=\"%.*s\"", label, static_cast<int>(text.size()), text.data());
}

}  // namespace

const char* name_of(kind which) {
    static constexpr std::array names = {"section",   "symbol",   "sample", "frame",
                                         "stack_end", "duration", "note",   "problem"};
    return names.at(static_cast<size_t>(which));
}

const char* name_of(field which) {
    // clang-format off
    static constexpr std::array names = {
        "name", "comm", "dso", "payload", "source", "arguments", "caller", "retval", "text", "message", "unit", "heading",
        "line", "offset", "depth", "cpu", "pid", "tid", "tgid", "task", "track", "time_ns", "period", "samples", "lost",
        "count", "address", "nanoseconds", "self_nanoseconds", "children", "self", "baseline", "delta", "percent",
        "level", "value", "decimals", "format", "printer", "frame_kind", "note_kind", "code", "reason",
        "name_is_cut", "samples_are_rounded", "is_subtotal", "inlined", "unreliable", "is_leaf", "is_matched"};
    // clang-format on
    static_assert(names.size() == static_cast<size_t>(field::is_matched) + 1);
    return names.at(static_cast<size_t>(which));
}

uint64_t event::digest() const {
    uint64_t sum = mix(static_cast<uint64_t>(kind_), present_);
    for_each_field(
        [&](field which) { sum = is_text(which) ? mix(sum, texts_[index(which)]) : mix(sum, numbers_[index(which)]); });
    for (size_t i = 0; i < cell_count_; ++i) sum = mix(mix(mix(sum, cells_[i].title), cells_[i].value), cells_[i].role);
    return sum;
}

void event::print() const {
    std::fputs(name_of(kind_), stderr);
    for_each_field([&](field which) {
        if (is_text(which)) {
            print_text(name_of(which), text(which));
        } else {
            std::fprintf(stderr, " %s=%" PRId64, name_of(which), static_cast<int64_t>(number(which)));
        }
    });
    for (size_t i = 0; i < cell_count_; ++i) {
        print_text("title", cells_[i].title);
        print_text("cell", cells_[i].value);
    }
    std::fputc('\n', stderr);
}

}  // namespace fuzz
