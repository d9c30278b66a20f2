#pragma once
#include "../core/line.hpp"

// The wide scans were left out of this header, so no layout is learnt. Nothing calls these.
namespace perfcore {
namespace detail {

struct line_shape {
    static constexpr size_t capacity = 0;
    static bool can_hold(span /*sample*/) { return false; }
    static void allow(place /*field*/, char /*least*/, char /*most*/) {}
    static void allow_any(place /*field*/) {}
    static size_t size() { return 0; }
    static bool fits(span /*text*/) { return false; }
};

template <class Fields, uint8_t Ways>
struct learnt_layouts {
    struct layout {
        Fields fields;
        line_shape shape;
    };
    static void forget() {}
    static layout* find(span /*text*/) { return nullptr; }
    static line_shape* learn(span /*sample*/, const Fields& /*found*/) { return nullptr; }
};

}  // namespace detail
}  // namespace perfcore
