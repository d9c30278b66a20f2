#include <algorithm>
#include <string>
#include <vector>

#include "../harness/require.hpp"
#include "../harness/well_formed.hpp"
#include "cli/run.hpp"
#include "targets.hpp"

namespace fuzz::targets {
namespace {

template <bool (*IsValid)(std::string_view)>
bool every_line(std::string_view text) {
    for (size_t end = 0; (end = text.find('\n')) != std::string_view::npos; text.remove_prefix(end + 1)) {
        if (!IsValid(text.substr(0, end))) return false;
    }
    return text.empty();
}

bool is_folded_line(std::string_view line) {
    const size_t blank = line.find_last_not_of("0123456789");
    return blank != std::string_view::npos && blank != 0 && line[blank] == ' ' && blank + 1 < line.size();
}

/// perf script indents its frames with a tab.
bool is_laid_out_text(std::string_view text) {
    std::string without_tabs(text);
    std::replace(without_tabs.begin(), without_tabs.end(), '\t', ' ');
    return is_plain_text(without_tabs);
}

bool take_varint(std::string_view& bytes, uint64_t& value) {
    value = 0;
    for (unsigned shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
        const auto byte = static_cast<unsigned char>(bytes.front());
        bytes.remove_prefix(1);
        value |= uint64_t{byte & 0x7fU} << shift;
        if (byte < 0x80) return true;
    }
    return false;
}

/// A protocol buffer of whole fields, each with a length, whose strings are plain text.
bool is_profile(std::string_view bytes) {
    constexpr uint64_t with_length = 2;
    constexpr uint64_t string_table = 6;
    for (uint64_t key = 0, size = 0; !bytes.empty(); bytes.remove_prefix(static_cast<size_t>(size))) {
        if (!take_varint(bytes, key) || key % 8 != with_length || !take_varint(bytes, size) || size > bytes.size())
            return false;
        if (key / 8 == string_table && !is_plain_text(bytes.substr(0, static_cast<size_t>(size)))) return false;
    }
    return true;
}

struct invocation {
    std::vector<std::string> arguments;
    bool (*accepts)(std::string_view output);
};

/// `before` and `after` are two overlapping parts of the input.
const std::vector<invocation>& invocations() {
    static const std::vector<invocation> all = {
        {{"events", "-"}, every_line<is_json>},
        {{"events", "--strict", "--chunk", "7", "-"}, every_line<is_json>},
        {{"fold", "-"}, every_line<is_folded_line>},
        {{"fold", "--tid", "--order", "callee", "-"}, every_line<is_folded_line>},
        {{"fold", "--pid", "--order", "caller", "--mode", "fractal", "-"}, every_line<is_folded_line>},
        {{"top", "-"}, is_plain_text},
        {{"top", "--json", "--sort", "p99", "-"}, is_json},
        {{"top", "--csv", "--sort", "total", "-"}, is_inert_csv},
        {{"tree", "--threshold", "0", "-"}, is_plain_text},
        {{"tree", "--json", "-"}, is_json},
        {{"flame", "-"}, is_xml},
        {{"flame", "before", "after"}, is_xml},
        {{"trace", "-"}, is_json},
        {{"diff", "before", "after"}, is_plain_text},
        {{"diff", "--json", "before", "after"}, is_json},
        {{"check", "--max", "*a*=5us", "-"}, is_plain_text},
        {{"check", "--csv", "--max", "*=5%", "-"}, is_inert_csv},
        {{"check", "--json", "--baseline", "before", "--max", "*=total:1.1x", "--max", "*=+2%", "after"}, is_json},
        {{"check", "--max", "*=p99:1us", "--max", "*=calls:2", "--absent", "*e*", "-"}, is_plain_text},
        {{"diff", "-"}, is_plain_text},
        {{"diff", "--absolute", "--csv", "--section", "2", "--section", "1", "-"}, is_inert_csv},
        {{"fold", "--invert", "--short", "--focus", "*a*", "--ignore", "*z*", "-"}, every_line<is_folded_line>},
        {{"top", "--by", "dso", "--comm", "*", "-"}, is_plain_text},
        {{"top", "--json", "--cpu", "0-1", "--from", "1", "--ignore", "*k", "-"}, is_json},
        {{"flame", "--invert", "--dso", "*", "-"}, is_xml},
        {{"trace", "--short", "--focus", "*a*", "-"}, is_json},
        {{"peek", "*", "-"}, is_plain_text},
        {{"peek", "--csv", "*a*", "-"}, is_inert_csv},
        {{"calls", "*", "-"}, is_plain_text},
        {{"calls", "--json", "*", "-"}, is_json},
        {{"restore", "-"}, is_laid_out_text},
        {{"pprof", "-"}, is_profile},
        {{"dumps", "-"}, is_plain_text},
        {{"dumps", "--json", "-"}, is_json},
        {{"events", "--spans", "-"}, every_line<is_json>},
        {{"top", "--spans", "--json", "-"}, is_json},
        {{"trace", "--spans", "-"}, is_json},
        {{"top", "--off-cpu", "--json", "-"}, is_json},
        {{"trace", "--off-cpu", "-"}, is_json},
        {{"check", "--wakeups", "--json", "--max", "*=1ms", "-"}, is_json},
        {{"flame", "--spans", "--task", "1-999", "-"}, is_xml},
        {{"check", "--json", "--max", "*=1000.5", "--absent", "*e*", "-"}, is_json},
        {{"check", "--json", "--baseline", "before", "--max", "*=1.1x", "--max", "*=+2%", "after"}, is_json},
    };
    return all;
}

}  // namespace

void tool(std::string_view input) {
    // The length picks the command, so that the input is a capture and most mutations keep the command.
    const invocation& chosen = invocations()[input.size() % invocations().size()];
    const perfcore_tool::transcript result = perfcore_tool::run_in_memory(
        chosen.arguments, {{"-", input}, {"before", input.substr(0, input.size() * 3 / 4)}, {"after", input}});

    using perfcore_tool::exit_status;
    if (result.status == exit_status::unusable) {
        require(!result.errors.empty(), "the tool says why it cannot use its input");
    } else {
        require(result.status == exit_status::success || chosen.arguments[0] == "check", "only check exits 1");
        require(chosen.accepts(result.output), "the tool's output is well formed");
    }
    require(is_plain_text(result.errors), "the tool's messages hold no escape codes");
    if (chosen.arguments[0] == "check") return;
    require(std::count(result.errors.begin(), result.errors.end(), '\n') <= 40, "problems do not flood the terminal");
}

}  // namespace fuzz::targets
