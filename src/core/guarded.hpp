#pragma once
#include "../platform.hpp"

#ifdef PERFCORE_DETAIL_GUARD_ZONES
#include "guard_zones.hpp"  // part: guard_zones
#else
namespace perfcore {
namespace detail {

/// An array that is a member of the parser. Take its size with count_of(), since `sizeof` may include guard zones.
template <class T, size_t Count>
using guarded = T[Count];

template <class T, size_t Count>
constexpr size_t count_of(const T (&/*buffer*/)[Count]) {
    return Count;
}

#define PERFCORE_DETAIL_LIFT_GUARDS(object) static_cast<void>(0)

}  // namespace detail
}  // namespace perfcore
#endif
