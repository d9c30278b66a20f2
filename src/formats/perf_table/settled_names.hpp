#pragma once
#include "names.hpp"

namespace perfcore {
namespace detail {

/// Call graphs repeat their functions, and a name of C++ takes longer to settle than the rest of its line to read. So
/// the texts that settle_name() found no fault with are kept, in `Room` bytes, with what it made of them.
template <size_t Room>
class settled_names {
public:
    /// Does what settle_name() does.
    void settle(name_form form, output& out) {
        const span text = out.function.name.value();
        if (text.size() < sizeof(uint64_t) || text.size() > Room / 8) return settle_name(form, out);
        const bool is_frame = out.events.has(event::frame);
        entry& known = entries_[(hash_of(text) + (is_frame ? 1 : 0)) % count_of(entries_)];
        if (used_ != 0 && known.text.in(bytes_).size() == text.size() && known.form == form &&
            known.is_frame == is_frame && are_same_bytes(bytes_ + known.text.begin, text.begin, text.size())) {
            out.function.name.set(text.begin, text.begin + known.name_size);
            if (known.source.is_present()) out.frame.source.set(known.source.in(text.begin));
            if (known.is_inlined) out.frame.is_inlined = true;
            return;
        }
        settle_name(form, out);
        if (out.problems.empty() && !(is_frame && out.frame.arguments.has_value())) keep(text, form, out, known);
    }

private:
    struct entry {
        place text;    ///< In bytes_.
        place source;  ///< In the text.
        uint16_t name_size;
        name_form form;
        bool is_frame;
        bool is_inlined;
    };

    /// Of the first, the middle and the last word.
    static size_t hash_of(span text) {
        uint64_t hash = text.size();
        for (size_t halves = 0; halves != 3; ++halves) {
            uint64_t word = 0;
            move_bytes(reinterpret_cast<char*>(&word), text.begin + (text.size() - sizeof word) * halves / 2,
                       sizeof word);
            hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
        }
        return static_cast<size_t>(hash >> 52U);
    }

    void keep(span text, name_form form, const output& out, entry& kept) {
        if (used_ == 0 || text.size() > Room - used_) {
            for (entry& each : entries_) each.text = place();
            used_ = 0;
        }
        const span copy = line_store{bytes_, Room}.keep(text, used_);
        used_ = offset_in(bytes_, copy.end);
        const bool is_frame = out.events.has(event::frame);
        const span source = is_frame ? out.frame.source.value() : span();
        kept = {place_of(bytes_, copy.begin, copy.end),
                source.empty() ? place() : place_of(text.begin, source.begin, source.end),
                offset_in(text.begin, out.function.name.value().end),
                form,
                is_frame,
                is_frame && out.frame.is_inlined};
    }

    uint16_t used_;  ///< While it is 0, the entries mean nothing.
    guarded<entry, Room / 32> entries_;
    guarded<char, Room> bytes_;
};

}  // namespace detail
}  // namespace perfcore
