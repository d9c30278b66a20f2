#pragma once
#include "../../core/kernel_symbol.hpp"

// The lines that initcall_debug prints. Each function gives the output the values that it takes.
namespace perfcore {
namespace detail {

constexpr size_t longest_device_names = 96;

/// is_whole_call() depends on this order.
enum class initcall_line : uint8_t {
    unrelated,
    unfinished,  ///< It starts as one of the others does.
    entry,
    exit,
    probe,  ///< A device's probe, which has no entry.
};

constexpr bool is_whole_call(initcall_line kind) { return kind >= initcall_line::entry; }

/// `returned -19 after 120 usecs`. An asynchronous call has no value, and the quirk of a PCI device only `took`.
inline bool take_initcall_result(word_reader& words, output& out) {
    span retval = {};
    if (!words.take("took ")) {
        if (!words.take("returned ")) return false;
        const char* const digits = words.position() + (words.next_byte() == '-' ? 1 : 0);
        const char* const digits_end = skip_digits(digits, words.end());
        if (digits_end != digits) retval = span{words.position(), digits_end};
        words.take_up_to(retval.end);
        if (!words.take("after ")) return false;
    }
    const span time = {words.position(), skip_digits(words.position(), words.end())};
    words.skip_to(time.end);
    const unsigned decimals = words.take("usecs") ? 3 : words.take("msecs") ? 6 : 0;
    if (decimals == 0 || time.empty()) return false;
    if (words.take(", irqs_disabled()")) words.take_word();
    out.duration.retval.set(retval);
    out.read_count(out.duration.nanoseconds, time, decimals);
    return true;
}

/// `@ 301`, and a device's `, parent: P`.
inline bool take_initcall_caller(word_reader& words, output& out) {
    if (!words.take("@") || !words.take_id(out.origin.pid)) return false;
    if (words.take(", parent:")) words.take_word();
    if (words.take("cb:") || words.take("irqs_disabled()")) words.take_word();
    return true;
}

/// Takes an initcall's function, or the `DEVICE+` of a suspend before Linux 4.17. Returns whether it surely is one.
inline bool take_initcall_name(word_reader& words, output& out) {
    const char* const begin = words.position();
    const symbol_form form = take_kernel_symbol(words, out);
    out.frame.offset.clear();
    if (form == symbol_form::address) out.function.name.set(begin, words.taken_end());
    if (form != symbol_form::none && form != symbol_form::bare) return true;
    const char* const limit = at_most(begin, words.end(), longest_device_names);
    const char* const plus = find_byte(begin, limit, '+');
    if (plus == limit || plus == begin) return false;
    // An offset shows a function, though its name is damaged.
    if (!at_boundary(plus + 1, words.end())) return contains(words.next_word(), "+0x");
    out.function.name.set(begin, plus);
    words.skip_to(plus + 1);
    return true;
}

/// `DRIVER DEVICE: PM: calling f @ 301` or `DRIVER DEVICE: PM: f returned ...`. A driver's name may hold spaces.
inline initcall_line take_device_callback(word_reader& words, output& out) {
    const char* const begin = words.position();
    const char* const limit = at_most(begin, words.end(), longest_device_names);
    const char* const colon = find_literal(begin, limit, ": ");
    if (colon == limit) return initcall_line::unrelated;
    words.skip_to(colon + 1);
    const bool is_labelled = words.take("PM: ");
    if (is_labelled && equals(words.rest(), "calling")) return initcall_line::unfinished;
    const bool is_entry = words.take("calling ");
    const symbol_form form = take_kernel_symbol(words, out);
    if (form < symbol_form::bare) {
        const bool is_damaged = is_labelled && contains(words.rest(), is_entry ? " @ " : " returned ");
        return is_damaged ? initcall_line::unfinished : initcall_line::unrelated;
    }
    const optional_text callback = out.function.name;
    const bool is_placed = form == symbol_form::placed;
    const bool is_telling =
        is_labelled && (is_entry ? is_placed || words.at_end() || words.next_byte() == '@'
                                 : (is_placed && words.at_end()) || (starts_with(words.rest(), "returned") &&
                                                                     (is_placed || contains(words.rest(), " after"))));
    out.discard();
    const span device = {find_last<any_of<' ', '\t'>>(begin, colon), colon};
    if (device.empty() || equals(device, "PM")) return initcall_line::unrelated;
    out.function.name.set(device);
    if (device.begin != begin) out.function.dso.set(trimmed(begin, device.begin));
    out.frame.arguments = callback;
    if (is_entry ? take_initcall_caller(words, out) : take_initcall_result(words, out))
        return is_entry ? initcall_line::entry : initcall_line::exit;
    return is_telling ? initcall_line::unfinished : initcall_line::unrelated;
}

inline bool starts_as_call(const span& text) {
    const span words = {skip_indent(text.begin, text.end), text.end};
    return starts_with(words, "initcall") || starts_with(words, "call") || starts_with(words, "probe of ") ||
           (contains(words, 'M') && contains(words, "PM:"));
}

/// Tells most other messages at a glance.
inline bool may_be_call(const span& text) {
    return ends_with(text, "secs") || contains<any_of<'@', '+'>>(text) || starts_as_call(text);
}

inline initcall_line take_initcall_line(word_reader& words, output& out) {
    if (equals(words.rest(), "calling") || equals(words.rest(), "initcall")) return initcall_line::unfinished;
    const bool is_entry = words.take("calling ");
    if (is_entry || words.take("initcall ") || words.take("call ")) {
        const bool is_telling = take_initcall_name(words, out);
        if (words.take("returned with") || words.take("blacklisted")) return initcall_line::unrelated;
        if (out.function.name.has_value() &&
            (is_entry ? take_initcall_caller(words, out) : take_initcall_result(words, out)))
            return is_entry ? initcall_line::entry : initcall_line::exit;
        return is_telling ? initcall_line::unfinished : initcall_line::unrelated;
    }
    if (!words.take("probe of ")) return take_device_callback(words, out);
    const char* const limit = at_most(words.position(), words.end(), longest_device_names);
    const span device = {words.position(), find_literal(words.position(), limit, " returned")};
    if (device.end == limit) return initcall_line::unrelated;
    out.function.name.set(device);
    words.skip_to(device.end);
    return take_initcall_result(words, out) ? initcall_line::probe : initcall_line::unfinished;
}

}  // namespace detail
}  // namespace perfcore
