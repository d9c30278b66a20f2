#pragma once
#include "frame_memory.hpp"

namespace perfcore {
namespace detail {

/// A frame's source is on the line after it, so a frame may have to wait for that line. It waits as it was located.
template <size_t Capacity>
class waiting_frame {
public:
    void reset(char* spare_line) {
        spare_line_ = spare_line;
        origin_ = frame_origin::nowhere;
    }
    void drop() { origin_ = frame_origin::nowhere; }

    bool is_waiting() const { return origin_ != frame_origin::nowhere; }
    frame_origin origin() const { return origin_; }
    span text() const { return kept_.in(spare_line_); }
    const script_location& parts() const { return parts_; }
    uint8_t lines_back(const output& out) const { return static_cast<uint8_t>(out.line - line_); }

    PERFCORE_DETAIL_HOT void keep(span location, const script_location& parts, frame_origin origin, const output& out) {
        // A head that waited lies in the spare line itself, and must not be overwritten.
        const bool is_in_place = lies_in(span{spare_line_, spare_line_ + Capacity - 1}, location.begin);
        const size_t at = is_in_place ? distance(spare_line_, location.begin) : 0;
        move_bytes(spare_line_ + at, location.begin, location.size());
        kept_ = place{static_cast<uint16_t>(at), static_cast<uint16_t>(at + location.size())};
        parts_ = parts;
        origin_ = origin;
        line_ = static_cast<uint8_t>(out.line);
    }

private:
    frame_origin origin_;
    uint8_t line_;  ///< Its last bits, since it waits for few.
    place kept_;
    script_location parts_;
    char* spare_line_;
};

}  // namespace detail
}  // namespace perfcore
