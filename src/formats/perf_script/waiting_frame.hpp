#pragma once
#include "frame_memory.hpp"

namespace perfcore {
namespace detail {

/// A frame's source is on the line after it, so a frame may have to wait for that line. It waits as it was located.
template <size_t Capacity>
class waiting_frame {
public:
    void start(char* spare_line) { spare_line_ = spare_line; }
    void drop() { origin_ = frame_origin::nowhere; }

    bool is_waiting() const { return origin_ != frame_origin::nowhere; }
    frame_origin origin() const { return origin_; }
    span text() const { return kept_.in(spare_line_); }
    /// What stood after the location: registers, a branch, an instruction.
    span later_fields() const { return span{skip_blanks(spare_line_ + location_end_, text().end), text().end}; }
    const script_location& parts() const { return parts_; }
    uint8_t lines_back(const output& out) const { return static_cast<uint8_t>(out.line - line_); }

    PERFCORE_DETAIL_HOT void keep(span location, const script_location& parts, frame_origin origin, const output& out) {
        // A head that waited lies in the spare line itself, and must not be overwritten.
        const bool is_in_place = lies_in(span{spare_line_, spare_line_ + Capacity - 1}, location.begin);
        const size_t at = is_in_place ? distance(spare_line_, location.begin) : 0;
        move_bytes(spare_line_ + at, location.begin, location.size());
        kept_ = place{static_cast<uint16_t>(at), static_cast<uint16_t>(at + location.size())};
        location_end_ = kept_.end;
        parts_ = parts;
        origin_ = origin;
        line_ = static_cast<uint8_t>(out.line);
    }
    /// Only this much of what was kept is the location.
    void end_location_at(size_t size) { location_end_ = static_cast<uint16_t>(kept_.begin + size); }

private:
    frame_origin origin_;
    uint8_t line_;  ///< Its last bits, since it waits for few.
    uint16_t location_end_;
    place kept_;
    script_location parts_;
    char* spare_line_;
};

}  // namespace detail
}  // namespace perfcore
