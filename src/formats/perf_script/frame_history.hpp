#pragma once
#include "location.hpp"

namespace perfcore {
namespace detail {

/// The parts that the frames of a section have had. Later frames are read in their light.
struct frame_history {
    field_use objects;
    field_use sources;
    bool has_frames;
    uint8_t offset_run;  ///< Named frames in a row that had an offset, up to `telling_run`.

    static constexpr uint8_t telling_run = 3;
    bool expects_offset() const { return offset_run == telling_run; }

    /// Whether a name is not followed by what follows the others. With source lines, an inlined frame has no object.
    PERFCORE_DETAIL_HOT bool is_short(const script_location& at) const {
        return (at.lacks_offset && expects_offset()) || (!at.is_closed() && expects_object());
    }
    bool expects_object() const { return objects == field_use::seen && sources == field_use::unseen; }

    /// Whether the rest of a frame could be on the next line.
    PERFCORE_DETAIL_HOT bool may_go_on(const script_location& at) const {
        return !at.is_complete() && (expects_object() || !has_frames || is_short(at));
    }

    /// Raises what a frame shows of damage, and leaves out what may be wrong.
    PERFCORE_DETAIL_HOT void judge(const char* record, script_location& at, ending ends, output& out) {
        if (at.is_unmarked) at.end_name_at(record, measure_name(at.name.in(record)).end);
        if (at.flaw == location_flaw::surplus) return out.raise(cause::foreign_words);
        if (at.flaw == location_flaw::ends_in_object) return out.raise(cause::cut_record);
        const bool may_end_in_offset = ends == ending::input_end && expects_object() && !at.is_complete();
        at.name_is_cut = is_short(at);
        at.may_be_inlined = at.name_is_cut && offset_run == 0 && ends == ending::newline;
        if ((at.name_is_cut && !at.may_be_inlined) || may_end_in_offset) out.raise(cause::cut_record);
        if (may_end_in_offset) at.offset = place();
        if (ends == ending::cut && !at.is_closed()) at.name_is_cut = true;
    }

    PERFCORE_DETAIL_HOT void add(const script_location& at) {
        if (at.object.is_present()) objects = field_use::seen;
        if (at.offset.is_present() && !expects_offset()) ++offset_run;
        if (at.lacks_offset) offset_run = 0;  // it may begin a capture that has none
        has_frames = true;
    }
};

}  // namespace detail
}  // namespace perfcore
