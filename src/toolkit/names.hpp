#pragma once
#include "../api/names.hpp"
#include "../core/accessors.hpp"
#include "strings_and_streams.hpp"

namespace perfcore {

/// The rules by which `profile` and `stacks` name and weigh records, for a program that adds them up by itself.
namespace rules {

constexpr const char* unknown_name = "[unknown]";
/// Stands for frames that the text leaves out.
constexpr const char* gap_name = "[...]";

/// Whether `wanted` names the event: `cycles` also asks for `cycles:u` and `cycles/period=9/`, and `sched_switch` for
/// `sched:sched_switch`. `wanted` has a size(), and compares with a text.
template <class Name>
bool asks_for_event(const Name& wanted, text event) {
    if (event.size() <= wanted.size()) return wanted == event;
    const text start(event.begin(), wanted.size());
    const text ending(event.end() - wanted.size(), wanted.size());
    return (detail::is_one_of(*start.end(), ":/") && wanted == start) ||
           (ending.begin()[-1] == ':' && wanted == ending);
}

/// An event that the text does not name goes by its format.
inline text name_of_event(format kind, text printed) {
    return printed.empty() ? detail::as_text(name_of(kind)) : printed;
}

/// The format of a section's samples. Unless an event is asked for, samples of that format give way to its calls.
constexpr format format_of_samples(format kind) {
    return kind == format::function_graph ? format::ftrace_events : kind;
}

/// Whether a cell holds only numbers, or stands in for one.
inline bool is_figure(text cell) {
    return detail::skip_any_of(cell.begin(), cell.end(), "+-.,%0123456789 ") == cell.end() || cell == "N/A";
}

/// What a row is about, apart from its task: its symbol, or else its last other key, or else its object, if any.
inline text subject_of(const symbol& row) {
    const text name = row.name();
    const char* const note = detail::before(name.begin(), name.end(), " (inlined)");
    if (!name.empty()) return note != nullptr ? detail::text_of({name.begin(), note}) : name;
    for (size_t i = row.column_count(); i-- != 0;) {
        const column cell = row.column_at(i);
        const bool names_task = row.tid().has_value() && detail::contains(detail::span_in(cell.title()), "Pid");
        const bool is_key = cell.role() == column_role::other && cell.title() != "Formula" && !names_task;
        if (is_key && !is_figure(cell.value())) return cell.value();
    }
    return row.dso();
}

/// The last part of an object's path. Empty for `[unknown]`.
inline text file_of(text object) {
    const char* start = object.end();
    while (start != object.begin() && start[-1] != '/') --start;
    return object == unknown_name ? text() : detail::text_of({start, object.end()});
}

/// What a function is called: its name, or else its address. If an object is given, `[unknown]` is kept apart by it, as
/// `[unknown] (libz.so.1)`.
class label {
public:
    label(text name, maybe<uint64_t> address, text object = text()) : name_(name) {
        char* const end = letters_ + sizeof letters_;
        if (name.empty() && address.has_value()) {
            name_ = detail::text_of({put_before(detail::put_hex(end, address.value()), text("0x", 2)), end});
        } else if (name.empty() || name == unknown_name) {
            const text file = file_of(object);
            const text kept(file.data(), file.size() < longest_file ? file.size() : longest_file);
            char* start = end;
            if (!file.empty()) start = put_before(put_before(put_before(end, text(")", 1)), kept), text(" (", 2));
            name_ = detail::text_of({put_before(start, detail::as_text(unknown_name)), end});
        }
    }
    label(const label&) = delete;
    label& operator=(const label&) = delete;

    /// It lasts as long as the label and the name.
    text get() const { return name_; }

private:
    static constexpr size_t longest_file = 100;

    static char* put_before(char* end, text part) {
        detail::move_bytes(end - part.size(), part.data(), part.size());
        return end - part.size();
    }

    text name_;
    char letters_[sizeof "[unknown] ()" + longest_file];
};

/// Finds the frame that gets the self cost of a sample that is printed leaf first. As in perf report, code that was
/// inlined is charged to the function that it lies in: the last frame at the sampled address.
class self_finder {
public:
    /// Give it the frames of one sample in turn. It is the last for which this is true.
    bool takes(const frame& next) {
        const bool is_taken = is_first_ || (is_inlined_ && next.address().value() == address_);
        is_first_ = false;
        is_inlined_ = is_taken && next.inlined();
        address_ = next.address().value();
        return is_taken;
    }
    /// Whether no further frame can take it.
    bool is_settled() const { return !is_first_ && !is_inlined_; }

private:
    uint64_t address_ = 0;
    bool is_first_ = true;
    bool is_inlined_ = false;
};

}  // namespace rules
}  // namespace perfcore
