#include "wound.hpp"

#include <algorithm>

#include "spelling.hpp"

namespace fuzz {
namespace {

bool starts_with(std::string_view text, std::string_view start) { return text.substr(0, start.size()) == start; }
bool ends_with(std::string_view text, std::string_view end) {
    return text.size() >= end.size() && text.substr(text.size() - end.size()) == end;
}

}  // namespace

size_t wound::place_in(std::string_view text) const {
    for (size_t at = text.size() + 1; at-- != 0;) {
        // No value starts or ends with a blank.
        const std::string left = at == text.size() ? before.substr(0, before.find_last_not_of(" \t") + 1) : before;
        const std::string right =
            at == 0 ? after.substr(std::min(after.find_first_not_of(" \t"), after.size())) : after;
        if (ends_with(left, text.substr(0, at)) && starts_with(right, text.substr(at))) return at;
    }
    return std::string_view::npos;
}

bool wound::is_in(std::string_view text) const { return place_in(text) != std::string_view::npos; }

bool wound::leaves_name(std::string_view left, std::string_view printed) const {
    if (!loses_text) {
        const size_t at = left.find(junk);
        if (at == std::string_view::npos) return false;
        if (starts_with(left, printed) || ends_with(left, printed)) return true;  // it took in the number beside it
        return at < printed.size() && std::string(left).replace(at, 1, 1, printed[at]) == printed;
    }
    // The colon in `cycles:u` can pass for the one after an event.
    if (starts_with(printed, left) && ends_with(before, std::string(left) + ':')) return true;
    if (is_at_start()) return ends_with(printed, left);
    if (!is_in(left) || squeezed(std::string(left)) != left) return false;
    const std::string_view head = left.substr(0, place_in(left));
    const std::string_view tail = left.substr(head.size());
    return left.empty() || (!head.empty() && (starts_with(printed, head) || starts_with(head, printed))) ||
           (!tail.empty() && (ends_with(printed, tail) || ends_with(tail, printed)));
}

bool wound::leaves_number(std::string_view left, std::string_view printed) const {
    if (!loses_text || before.empty() == after.empty()) return false;
    return after.empty() ? starts_with(printed, left) : ends_with(printed, left) || left == "0";
}

}  // namespace fuzz
