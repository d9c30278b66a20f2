#include "render/call_printer.hpp"

namespace perfcore_tool {
namespace {

constexpr size_t task_width = 14;
constexpr size_t duration_width = 14;
constexpr size_t most_waiting = 4096;

/// The kernel's mark for a duration above each bound.
constexpr std::pair<uint64_t, char> overhead_marks[] = {{1000000000, '$'}, {100000000, '@'}, {10000000, '*'},
                                                        {1000000, '#'},    {100000, '!'},    {10000, '+'}};

std::string centred(const std::string& text, size_t width) {
    return pad_right(pad_left(text, text.size() + minus(width, text.size()) / 2), width);
}

/// `/* a b */` of the parts that are not empty, each of which begins with a blank.
std::string comment_of(const std::string& parts) { return parts.empty() ? parts : " /*" + parts + " */"; }

}  // namespace

void call_printer::add_header(const std::vector<std::string>& lines) {
    for (const std::string& text : lines) {
        if (is_trace_fact(text)) add({text, std::nullopt, {}});
    }
}

std::string call_printer::duration_cell(perfcore::maybe<uint64_t> nanoseconds) const {
    if (!nanoseconds.has_value()) return {};
    std::string text;
    if (is_uftrace_ && nanoseconds >= 1000000) {
        text = duration_text(nanoseconds.value());
        // uftrace pads a unit of one letter, which tells it from one that lost a letter.
        if (text[text.size() - 2] == ' ') text.insert(text.size() - 1, " ");
        return text;
    }
    append_scaled(text, nanoseconds.value(), 3);
    if (is_uftrace_) return text + " us";
    // The kernel prints seven digits at most, where the microseconds leave room.
    while (text.size() > 8 && text.back() == '0' && text.find('.') != std::string::npos) text.pop_back();
    if (text.back() == '.') text.pop_back();
    const auto* const mark = std::find_if(std::begin(overhead_marks), std::end(overhead_marks),
                                          [&](const auto& each) { return nanoseconds > each.first; });
    return (mark != std::end(overhead_marks) ? mark->second : ' ') + (' ' + text + " us ");
}

template <class Event>
void call_printer::add_line(const Event& event, std::string duration, uint32_t depth, const std::string& body) {
    const std::string time =
        event.time_ns().has_value() ? timestamp_text(event.time_ns().value(), needs_nine_decimals_) : "";
    const std::string id = event.pid().has_value() ? std::to_string(event.pid().value()) : "";
    const std::string call = std::string(2 * size_t{depth}, ' ') + body;
    if (is_uftrace_) {
        const std::string columns = pad_left(std::move(duration), 11) +
                                    (id.empty() ? "" : " [" + pad_left(id, 6) + ']') +
                                    (time.empty() ? "" : ' ' + pad_left(time, 18));
        return add({columns + " | " + call, std::nullopt, {}});
    }
    std::string columns = time.empty() ? time : time + " |  ";
    if (event.cpu().has_value()) columns += pad_left(std::to_string(event.cpu().value()), 2) + ") ";
    if (!id.empty())
        columns += centred((event.comm().empty() ? "<...>" : shown(event.comm())) + '-' + id, task_width) + " | ";
    add({std::move(columns), std::move(duration), call});
}

void call_printer::add(line added) {
    if (!has_duration_column_) {
        waiting_.push_back(std::move(added));
        if (waiting_.size() == most_waiting) settle_duration_column(true);
        return;
    }
    const bool has_cell = added.duration && (*has_duration_column_ || !added.duration->empty());
    std::string text =
        added.before + (has_cell ? pad_right(*added.duration, duration_width) + "|  " : "") + added.after;
    io_.print(without_trailing_blanks(std::move(text)) + '\n');
}

void call_printer::settle_duration_column(bool is_present) {
    if (has_duration_column_) return;
    has_duration_column_ = is_present;
    for (line& each : waiting_) add(std::move(each));
    waiting_.clear();
}

void call_printer::on_sample(const perfcore::sample& event) {
    settle_duration_column(true);
    events_.on_sample(event);
}

void call_printer::on_frame(const perfcore::frame& event) {
    if (event.kind() == perfcore::frame_kind::stack) return events_.on_frame(event);
    const std::string module = is_uftrace_ ? enclosed("@", event.dso()) : enclosed(" [", event.dso(), "]");
    leaf_ = shown(event.name()) + module + '(' + shown(event.arguments()) + ')';
    leaf_caller_ = enclosed(" <-", event.caller());
    if (event.kind() == perfcore::frame_kind::leaf) return;
    depths_[event.cpu().value_or(0)] = event.depth() + 1;
    add_line(event, {}, event.depth(), leaf_ + " {" + comment_of(leaf_caller_));
}

void call_printer::on_duration(const perfcore::duration& event) {
    settle_duration_column(event.nanoseconds().has_value());
    depths_[event.cpu().value_or(0)] = event.depth();
    const std::string result = enclosed(" = ", event.retval());
    std::string body;
    if (event.is_leaf()) {
        body = is_uftrace_ ? leaf_ + result + ';' : leaf_ + ';' + comment_of(leaf_caller_ + result);
    } else if (is_uftrace_) {
        body = '}' + (result.empty() ? "" : result + ';') +
               comment_of(enclosed(" ", event.name()) + enclosed("@", event.dso()));
    } else {
        // The kernel names a return where its entry is missing, or where there is more to say.
        const bool is_named = !event.is_matched() || !result.empty() || event.dso().has_value();
        body =
            '}' + comment_of(is_named ? enclosed(" ", event.name()) + enclosed(" [", event.dso(), "]") + result : "");
    }
    add_line(event, duration_cell(event.nanoseconds()), event.depth(), body);
}

void call_printer::on_note(const perfcore::note& event) {
    using perfcore::note_kind;
    const std::string text = shown(event.text());
    if (event.kind() == note_kind::comment)
        return add_line(event, {}, depths_[event.cpu().value_or(0)], "/* " + text + " */");
    if (event.kind() == note_kind::interrupt_entry) return add_line(event, "  ==========>", 0, "");
    if (event.kind() == note_kind::interrupt_exit) return add_line(event, "  <==========", 0, "");
    const std::string rule = ' ' + std::string(42, '-') + '\n';
    add({event.kind() == note_kind::task_switch ? rule + ' ' + text + '\n' + rule : text, std::nullopt, {}});
}

}  // namespace perfcore_tool
