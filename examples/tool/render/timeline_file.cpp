#include "render/timeline_file.hpp"

#include <algorithm>
#include <utility>

namespace perfcore_tool {
namespace {

constexpr size_t most_stack_bytes = 16384;

/// Chrome's format counts microseconds.
void append_microseconds(std::string& out, uint64_t nanoseconds) { append_scaled(out, nanoseconds, 3); }

/// Nothing before the first item of a list, and a comma before the others.
std::string& next_item(std::string& out) { return out.back() == '[' ? out : out += ','; }

/// The same, and a chance to write what came before.
std::string& next_item(console& io) {
    next_item(io.buffer());
    io.drain();
    return io.buffer();
}

}  // namespace

json_object timeline_file::begin(const track_label& where, std::string_view phase, std::string_view name) {
    io_.print(std::exchange(has_begun_, true) ? ",\n" : "{\"traceEvents\":[\n");
    return json_object(io_.buffer())
        .string("name", name)
        .string("ph", phase)
        .number("pid", static_cast<unsigned>(where.group))
        .number("tid", where.id);
}

json_object timeline_file::begin_instant(const track_label& where, std::string_view name, uint64_t time_ns) {
    json_object object = begin(where, "i", name);
    append_microseconds(object.string("s", "t").key("ts"), time_ns);
    return object;
}

void timeline_file::add_name(const track_label& where, std::string_view what, std::string_view name) {
    json_object object = begin(where, "M", what);
    json_object(object.key("args")).string("name", name).close();
    object.close();
}

timeline_file::track& timeline_file::announce(const track_label& where) {
    track& found = tracks_[{where.group, where.id}];
    if (found.name == where.name) return found;
    if (named_groups_.insert(where.group).second)
        add_name(where, "process_name", where.group == track_group::cpus ? "CPUs" : "Tasks");
    add_name(where, "thread_name", found.name = where.name);
    return found;
}

void timeline_file::add_slice(const track_label& where, const slice& call) {
    announce(where).calls.push_back({call.start, call.end, call.name});
    json_object object = begin(where, "X", stacks_.text(call.name));
    append_microseconds(object.key("ts"), call.start);
    append_microseconds(object.key("dur"), call.end - call.start);
    json_object details(object.key("args"));
    if (call.end - call.start != call.printed_ns.value_or(0)) details.number("printed_ns", call.printed_ns);
    details.flag("unfinished", call.is_unfinished).number("cpu", call.cpu);
    if (call.retval) details.string("retval", *call.retval);
    if (!call.is_unfinished) details.number("line", call.line);
    details.close();
    object.close();
}

void timeline_file::add_sample(const track_label& where, const timeline_sample& sample) {
    node_id node = node_id::root;
    for (auto frame = sample.frames.rbegin(); frame != sample.frames.rend(); ++frame)
        node = stacks_.child(node, stacks_.text(*frame));
    if (node == node_id::root) node = stacks_.child(node, where.name);
    announce(where).samples[sample.event].emplace_back(node, sample.weight);

    std::string stack;
    for (const name_id frame : sample.frames) {
        if (stack.size() <= most_stack_bytes) stack.append(stack.empty() ? "" : "\n").append(stacks_.text(frame));
    }
    json_object object = begin_instant(where, sample.event, sample.time_ns);
    json_object details(object.key("args"));
    if (!sample.payload.empty()) details.string("payload", sample.payload);
    if (!stack.empty()) details.string("stack", stack);
    details.close();
    object.close();
}

void timeline_file::add_mark(const track_label& where, std::string_view text, uint64_t time_ns) {
    announce(where);
    begin_instant(where, text, time_ns).close();
}

void timeline_file::finish(const char* caveat) {
    io_.print("\n],\"displayTimeUnit\":\"ns\"");
    if (caveat != nullptr) json_object(io_.buffer() += ",\"otherData\":").string("note", caveat).close();
    io_.buffer() += ",\n\"$schema\":\"https://www.speedscope.app/file-format-schema.json\",\"shared\":{\"frames\":[";
    for (uint32_t i = 0; i < stacks_.name_count(); ++i) {
        json_object(next_item(io_)).string("name", stacks_.text(name_id{i})).close();
    }
    io_.print("]},\"profiles\":[");
    print_profiles();
    io_.print("\n]}\n");
}

/// Calls come first, since speedscope opens the first profile.
void timeline_file::print_profiles() {
    uint64_t origin = largest_sum;
    for (const auto& each : tracks_) {
        for (const interval& call : each.second.calls) origin = std::min(origin, call.start);
    }
    const auto title_of = [](const auto& each) {
        return each.second.name +
               (each.first.first == track_group::tasks ? '-' + std::to_string(each.first.second) : "");
    };
    const char* separator = "\n";
    for (auto& each : tracks_) {
        if (each.second.calls.empty()) continue;
        io_.print(std::exchange(separator, ",\n"));
        print_calls(title_of(each), each.second.calls, origin);
    }
    for (const auto& each : tracks_) {
        for (const auto& [event, samples] : each.second.samples) {
            io_.print(std::exchange(separator, ",\n"));
            print_samples(title_of(each) + ": " + event, samples);
        }
    }
}

void timeline_file::print_calls(const std::string& title, std::vector<interval>& calls, uint64_t origin) {
    std::sort(calls.begin(), calls.end(),
              [](const interval& left, const interval& right) { return left.start < right.start; });
    json_object profile(io_.buffer());
    profile.string("type", "evented")
        .string("name", title)
        .string("unit", "nanoseconds")
        .number("startValue", calls.front().start - origin)
        .key("events") += '[';
    uint64_t now = 0;
    const auto add_edge = [&](std::string_view type, name_id name, uint64_t time) {
        now = std::max(now, time);
        json_object(next_item(io_))
            .string("type", type)
            .number("frame", index_of(name))
            .number("at", now - origin)
            .close();
    };
    std::vector<interval> open;
    const auto close_until = [&](uint64_t time) {
        for (; !open.empty() && open.back().end <= time; open.pop_back())
            add_edge("C", open.back().name, open.back().end);
    };
    for (const interval& call : calls) {
        close_until(call.start);
        add_edge("O", call.name, call.start);
        open.push_back(call);
    }
    close_until(largest_sum);
    io_.buffer() += ']';
    profile.number("endValue", now - origin).close();
}

void timeline_file::print_samples(const std::string& title, const std::vector<std::pair<node_id, uint64_t>>& samples) {
    json_object profile(io_.buffer());
    profile.string("type", "sampled").string("name", title).string("unit", "none").key("samples") += '[';
    for (const auto& sample : samples) {
        std::string& out = next_item(io_) += '[';
        for (const node_id node : stacks_.path_to(sample.first))
            append_integer(next_item(out), index_of(stacks_.name(node)));
        out += ']';
    }
    io_.buffer() += "],\"weights\":[";
    uint64_t sum = 0;
    for (const auto& sample : samples) {
        append_integer(next_item(io_), sample.second);
        sum = plus(sum, sample.second);
    }
    io_.buffer() += ']';
    profile.number("startValue", 0U).number("endValue", sum).close();
}

}  // namespace perfcore_tool
