#pragma once
#include "../bytes/pattern.hpp"
#include "../core/accessors.hpp"

// Which samples begin or end a span.
namespace perfcore {
namespace detail {

enum class span_family : uint8_t { none, raw_system_call, named_system_call, irq, softirq, mark };
enum class span_side : uint8_t { begin, end };

/// The number of a system call whose exit no longer knows it, as after rt_sigreturn.
constexpr uint32_t unknown_number = UINT32_MAX;

struct span_edge {
    span_family family;
    span_side side;
    uint32_t number;  ///< Of the system call, the interrupt or the vector.
    span prefix;      ///< The span's name is this, and then `name`.
    span name;
    span retval;
};

/// `NR 0 (3, 7ffd1c20)` or `NR 0 = 512`.
inline span_edge raw_system_call_edge(span_side side, span payload) {
    span_edge edge = {span_family::raw_system_call, side, unknown_number, span_of("syscall_"), span{}, span{}};
    const char* const digits = after(payload.begin, payload.end, "NR ");
    if (digits == nullptr) return span_edge{};
    const char* end = after(digits, payload.end, "-1");
    if (end == nullptr) end = read_id(digits, payload.end, edge.number);
    if (end == nullptr) return span_edge{};
    edge.name = span{digits, end};
    if (const char* const retval = after(end, payload.end, " = ")) edge.retval = token_at(retval, payload.end);
    return edge;
}

/// `event` is what follows `sys_`. The payload decides first, since `sys_exit(0)` and `sys_exit_group(0)` are entries.
inline span_edge system_call_edge(span event, span payload) {
    const auto named = [event](span_side side, const char* name, span retval) {
        return span_edge{span_family::named_system_call, side, 0, span_of("sys_"), span{name, event.end}, retval};
    };
    if (payload.begin == event.end && starts_with(payload, "(")) return named(span_side::begin, event.begin, span{});
    if (const char* const retval = after(payload.begin, payload.end, "-> "))
        return named(span_side::end, event.begin, token_at(retval, payload.end));
    if (const char* const name = after(event.begin, event.end, "enter_")) return named(span_side::begin, name, span{});
    if (const char* const name = after(event.begin, event.end, "exit_"))
        return named(span_side::end, name, token_at(payload.begin, payload.end));
    if (equals(event, "enter")) return raw_system_call_edge(span_side::begin, payload);
    return equals(event, "exit") ? raw_system_call_edge(span_side::end, payload) : span_edge{};
}

/// `irq=19 name=eth0` or `irq=19 ret=handled`; for a softirq, `vec=3 [action=NET_RX]`.
inline span_edge interrupt_edge(span_family family, span_side side, span payload) {
    const bool is_soft = family == span_family::softirq;
    span_edge edge = {family, side, 0, is_soft ? span_of("softirq:") : span_of("irq:"), span{}, span{}};
    const char* const digits = after(payload.begin, payload.end, is_soft ? "vec=" : "irq=");
    const char* const end = digits != nullptr ? read_id(digits, payload.end, edge.number) : nullptr;
    if (end == nullptr) return span_edge{};
    const char* const name = after(end, payload.end, is_soft ? " [action=" : " name=");
    edge.name =
        name == nullptr ? span{digits, end} : span{name, is_soft ? find_byte(name, payload.end, ']') : payload.end};
    if (const char* const retval = after(end, payload.end, " ret=")) edge.retval = token_at(retval, payload.end);
    return edge;
}

/// `B|900|draw`, `E|900` or `E`.
inline span_edge mark_edge(span payload) {
    if (equals(payload, "E") || starts_with(payload, "E|"))
        return span_edge{span_family::mark, span_side::end, 0, span{}, span{}, span{}};
    const char* const id = after(payload.begin, payload.end, "B|");
    const char* const name = id != nullptr ? after(skip_digits(id, payload.end), payload.end, "|") : nullptr;
    if (name == nullptr) return span_edge{};
    return span_edge{span_family::mark, span_side::begin, 0, span{}, span{name, payload.end}, span{}};
}

/// Whether this is how the kernel prints the function that writes marks: by name, which may have a compiler's suffix,
/// an offset or an address after it; or by address alone, which is `0` where it is hidden.
inline bool is_writer_of_marks(span function) {
    const char* const name_end = after(function.begin, function.end, "tracing_mark_write");
    if (name_end != nullptr) return name_end == function.end || is_one_of(*name_end, "+.$ ");
    return equals(function, "0") || (starts_with(function, "0x") && is_all_hex(span{function.begin + 2, function.end}));
}

/// perf prints `subsystem:event`, and may add `:modifiers`.
inline span without_subsystem(span event) {
    const char* const colon = find_byte(event.begin, event.end, ':');
    return colon != event.end ? span{colon + 1, find_byte(colon + 1, event.end, ':')} : event;
}

/// ftrace prints where a CPU's events start only if earlier ones were overwritten.
inline bool marks_loss(const note& given) {
    return given.kind() == note_kind::lost_events ||
           (given.kind() == note_kind::header && given.text().ends_with(" buffer started ####"));
}

inline span_edge edge_of(text event_name, text printed_payload) {
    if (event_name.empty()) return span_edge{};
    const span event = without_subsystem(span_in(event_name));
    const span payload = printed_payload.has_value() ? span_in(printed_payload) : span{event.end, event.end};
    if (const char* const rest = after(event.begin, event.end, "sys_"))
        return system_call_edge(span{rest, event.end}, payload);
    const span_side side = ends_with(event, "_exit") ? span_side::end : span_side::begin;
    if (is_listed(event, "irq_handler_entry irq_handler_exit ")) return interrupt_edge(span_family::irq, side, payload);
    if (is_listed(event, "softirq_entry softirq_exit ")) return interrupt_edge(span_family::softirq, side, payload);
    if (is_writer_of_marks(event)) {
        const char* const after_address = after_pattern(payload.begin, payload.end, "<*>: ");  // of the option sym-addr
        return mark_edge(span{after_address != nullptr ? after_address : payload.begin, payload.end});
    }
    // trace-cmd and perf name the event, and then the function that wrote it.
    const span writer = {payload.begin, find_literal(payload.begin, payload.end, ": ")};
    const bool is_mark = equals(event, "print") && writer.end != payload.end && is_writer_of_marks(writer);
    return is_mark ? mark_edge(span{writer.end + 2, payload.end}) : span_edge{};
}

}  // namespace detail
}  // namespace perfcore
