#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

// An event in a form that names no perfcore type, so that every build of the parser, and C, can fill it.
namespace fuzz {

enum class kind : uint8_t { section, symbol, sample, frame, stack_end, duration, note, problem };

constexpr bool is_record(kind which) {
    return which == kind::symbol || which == kind::sample || which == kind::frame || which == kind::duration;
}

/// One for each accessor. The texts come first.
// clang-format off
enum class field : uint8_t {
    name, comm, dso, payload, source, arguments, caller, retval, text, message, unit, heading,
    line, offset, depth, cpu, pid, tid, tgid, task, track, time_ns, period, samples, lost, count, address,
    nanoseconds, self_nanoseconds, children, self, baseline, delta, percent, level, value, decimals,
    format, printer, frame_kind, note_kind, code, reason,
    name_is_cut, samples_are_rounded, is_subtotal, inlined, unreliable, is_leaf, is_matched,
};
// clang-format on

constexpr bool is_text(field which) { return which < field::line; }
const char* name_of(kind which);
const char* name_of(field which);

/// An absent title or value has a null data().
struct cell {
    std::string_view title;
    std::string_view value;
    uint8_t role = 0;
};

/// Its texts are the parser's own views, and end with the callback.
class event {
public:
    void begin(fuzz::kind which) {
        kind_ = which;
        present_ = 0;
        cell_count_ = 0;
    }
    /// Null `data` leaves the field absent.
    void set_text(field which, const char* data, size_t size) {
        if (data == nullptr) return;
        texts_[index(which)] = {data, size};
        present_ |= bit(which);
    }
    /// Signed numbers are sign-extended.
    template <class Number>
    void set_number(field which, Number value) {
        numbers_[index(which)] = static_cast<uint64_t>(value);
        present_ |= bit(which);
    }
    void set_number(field which, char value) { set_number(which, static_cast<unsigned char>(value)); }
    void add(const cell& column) { cells_.at(cell_count_++) = column; }

    fuzz::kind kind() const { return kind_; }
    bool has(field which) const { return (present_ & bit(which)) != 0; }
    std::string_view text(field which) const { return has(which) ? texts_[index(which)] : std::string_view(); }
    uint64_t number(field which) const { return has(which) ? numbers_[index(which)] : 0; }
    template <class Enum>
    bool is(field which, Enum value) const {
        return has(which) && number(which) == static_cast<uint64_t>(value);
    }
    size_t cell_count() const { return cell_count_; }
    const cell& cell_at(size_t position) const { return cells_[position]; }

    template <class Visit>
    void for_each_field(Visit visit) const {
        for (uint64_t rest = present_; rest != 0; rest &= rest - 1) visit(static_cast<field>(__builtin_ctzll(rest)));
    }

    /// A hash of everything that the event holds.
    uint64_t digest() const;
    /// Writes one line to standard error.
    void print() const;

private:
    static constexpr size_t index(field which) { return static_cast<size_t>(which); }
    static constexpr uint64_t bit(field which) { return uint64_t{1} << index(which); }

    std::array<std::string_view, static_cast<size_t>(field::line)> texts_{};
    std::array<uint64_t, 64> numbers_{};
    std::array<cell, 255> cells_{};
    size_t cell_count_ = 0;
    uint64_t present_ = 0;
    fuzz::kind kind_ = kind::section;
};

}  // namespace fuzz
