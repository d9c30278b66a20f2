#pragma once
#include "../api/names.hpp"
#include "../api/values.hpp"
#include "../toolkit/waits.hpp"
#include "types.h"

namespace perfcore {
namespace detail {

inline perfcore_text_t to_c(text value) { return {value.data(), value.size()}; }
inline perfcore_maybe_u64_t to_c(maybe<uint64_t> number) { return {number.value(), number.has_value()}; }
inline perfcore_maybe_u32_t to_c(maybe<uint32_t> number) { return {number.value(), number.has_value()}; }
inline perfcore_maybe_i32_t to_c(maybe<int32_t> number) { return {number.value(), number.has_value()}; }
inline perfcore_maybe_i32_t to_c(maybe<percentage> share) { return {share.value().hundredths(), share.has_value()}; }
inline perfcore_maybe_decimal_t to_c(maybe<decimal> number) {
    return {number.value().digits(), number.value().decimals(), number.has_value()};
}
inline char to_c(maybe<char> level) { return level.value(); }
inline int to_c(format value) { return static_cast<int>(value); }
inline int to_c(printer value) { return static_cast<int>(value); }
inline int to_c(status value) { return static_cast<int>(value); }
inline int to_c(problem_code value) { return static_cast<int>(value); }
inline int to_c(note_kind value) { return static_cast<int>(value); }
inline int to_c(reason value) { return static_cast<int>(value); }
inline int to_c(frame_kind value) { return static_cast<int>(value); }
inline int to_c(column_role value) { return static_cast<int>(value); }
inline int to_c(wait_kind value) { return static_cast<int>(value); }
inline int to_c(wait_state value) { return static_cast<int>(value); }
inline int to_c(wait_flaw value) { return static_cast<int>(value); }
template <class Plain>
Plain to_c(Plain value) {
    return value;
}

/// An int that does not fit the enum must not wrap round to one of its values.
template <class Enum>
const char* name_of_int(int value) {
    return value >= 0 && value <= 0xff ? name_of(static_cast<Enum>(value)) : "";
}

inline bool is_format(perfcore_format_t value) { return *name_of_int<format>(value) != '\0'; }

inline control control_of(perfcore_control_t value) {
    if (value == PERFCORE_CONTROL_PROCEED) return control::proceed;
    return value == PERFCORE_CONTROL_PAUSE ? control::pause : control::stop;
}

}  // namespace detail
}  // namespace perfcore
