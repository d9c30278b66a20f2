#pragma once
#include "../api/config.hpp"

namespace perfcore {
namespace detail {

/// Whether this header has the formats and stages that a configuration asks for. cmake/assemble.cmake can leave some
/// out.
template <class Config>
constexpr bool has_parts_for() {
    return !has_any<Config>(feature::none /* left out */) && !has_extra<Config>(extra::none /* left out */);
}

}  // namespace detail
}  // namespace perfcore
