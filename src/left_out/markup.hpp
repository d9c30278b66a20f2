#pragma once
#include "../bytes/chars.hpp"

// No part of this header takes markup off a line. Nothing calls these.
namespace perfcore {
namespace detail {

inline bool has_markup(span /*text*/) { return false; }
inline span without_markup(span text) { return text; }

}  // namespace detail
}  // namespace perfcore
