#pragma once
#include "stack_line.hpp"

namespace perfcore {
namespace detail {

/// Mail wraps a long stack at the blank before its count.
inline bool lacks_count(const line& in) {
    return in.size() >= narrowest_mail && has_separator(in) && !has_shape_of_stack(in) && is_folded_leaf(leaf_of(in)) &&
           starts_as_stack(in);
}

}  // namespace detail
}  // namespace perfcore
