#include "readers/damage_finder.hpp"

#include <algorithm>

#include "readers/event_values.hpp"
#include "readers/row_cells.hpp"

namespace perfcore_tool {
namespace {

using perfcore::format;

/// The parser is at most a line of its configuration behind.
constexpr size_t window_bytes = 32768;
/// Of a longer stretch of unknown text, only the end is searched.
constexpr size_t most_skipped_bytes = 16 << 20;
/// Where line ends were lost, the end of skipped text is not known. Its start shows whether it was a record.
constexpr size_t collapsed_start_bytes = 20;

/// A diff has no weights, so its gaps are in hundredths of a percent.
constexpr double whole_of_diff = 10000;

/// The shape of a line: each run of digits becomes one `9`, and each run of blanks one space.
std::string outline_of(std::string_view line) {
    std::string outline = " ";
    for (const char byte : line) {
        const char kind = byte >= '0' && byte <= '9' ? '9' : byte == '\t' || byte == '\r' ? ' ' : byte;
        if (kind != outline.back() || (kind != '9' && kind != ' ')) outline += kind;
    }
    return outline.back() == ' ' ? outline : outline + ' ';
}

/// What a part of a record shows, and prose does not, in the outline of its line. `^` is the line's start.
struct record_mark {
    format printed_as;
    std::string_view outline;
};
constexpr record_mark record_marks[] = {
    {format::function_graph, " us |"},      {format::function_graph, " ms |"},   {format::function_graph, "^ 9) |"},
    {format::function_graph, "^ 9) 9"},     {format::function_graph, "^ 9) + "}, {format::function_graph, "^ 9) ! "},
    {format::function_graph, "^ 9) # "},    {format::function_graph, "^ 9) * "}, {format::function_graph, "^ 9) @ "},
    {format::function_graph, "^ 9) $ "},    {format::function_graph, "| 9) "},   {format::function_graph, "9] | "},
    {format::function_graph, "s [ 9"},      {format::function_graph, "| }"},     {format::function_graph, "funcgraph_"},
    {format::function_profile, "9.9 us 9"}, {format::perf_script, " 9.9: "},     {format::perf_script, "+9x"},
    {format::ftrace_events, " 9.9: "},      {format::perf_report, "^ 9.9% "},    {format::perf_report, "9%--"},
    {format::perf_report, " [.] "},         {format::perf_report, " [k] "},      {format::perf_diff, "^ 9.9% "},
    {format::perf_diff, "^ +9.9% "},        {format::perf_diff, " [.] "},        {format::perf_diff, " [k] "},
    {format::perf_stat, "^ 9,9"},           {format::perf_stat, "^ 9.9 "},       {format::perf_stat, "^ 9,,"},
    {format::perf_stat, "^ CPU9 "},
};

bool could_be_part_of_record(std::string_view line, const std::string& outline, format printed_as) {
    if (printed_as == format::folded) {
        const size_t semicolon = line.find(';');
        const bool ends_in_count = outline.size() > 2 && outline[outline.size() - 2] == '9' &&
                                   std::count(outline.begin(), outline.end(), ' ') <= 3;
        return ends_in_count ||
               (semicolon != std::string_view::npos && semicolon + 1 < line.size() && line[semicolon + 1] > ' ');
    }
    return std::any_of(std::begin(record_marks), std::end(record_marks), [&](const record_mark& mark) {
        if (mark.printed_as != printed_as) return false;
        return mark.outline.front() == '^' ? starts_with(outline, mark.outline.substr(1))
                                           : outline.find(mark.outline) != std::string::npos;
    });
}

/// From `# entries-in-buffer/entries-written: 140/250   #P:4`.
uint64_t overwritten_entries(std::string_view header) {
    constexpr std::string_view title = "# entries-in-buffer/entries-written: ";
    if (!starts_with(header, title)) return 0;
    header.remove_prefix(title.size());
    header = header.substr(0, header.find(' '));
    const size_t slash = header.find('/');
    return minus(parse_integer(header.substr(slash + 1)).value_or(0),
                 parse_integer(header.substr(0, slash)).value_or(0));
}

uint64_t weight_of(uint64_t records, double each) {
    return records == largest_sum ? records : rounded(std::ceil(static_cast<double>(records) * each));
}

}  // namespace

void damage_finder::harm::add_damage(uint64_t line) {
    ++damaged_lines;
    first_line = std::min(first_line.value_or(line), line);
}

void damage_finder::on_text(std::string_view chunk) {
    size_t dropped = minus(window_.size(), window_bytes);
    if (skip_ && window_.size() < most_skipped_bytes)
        dropped = std::min<uint64_t>(dropped, minus(skip_->offset, window_offset_));
    window_.erase(0, dropped).append(chunk);
    window_offset_ += dropped;
    // To the parser, this is a message like any other.
    constexpr std::string_view loss = " printk messages dropped";
    if (window_.find(loss, minus(window_.size(), chunk.size() + loss.size())) != std::string::npos)
        has_dropped_messages_ = true;
}

void damage_finder::on_section(const perfcore::section& event) {
    end_skip(event.line(), event.format() == format_ ? place::inside : place::around);
    format_ = event.format();
    const std::vector<size_t>& wanted = given_.sections;
    ++sections_;
    skips_section_ = !wanted.empty() && std::count(wanted.begin(), wanted.end(), sections_) == 0;
    const auto before = std::exchange(last_problem_, std::nullopt);
    if (before && before->first + 1 >= event.line()) add_problem(format_, before->first, before->second);
    add_losses(plus(std::exchange(early_losses_, 0), event.lost().value_or(0)));
    if (!std::exchange(has_header_, false) && !skips_section_) harms_[format_].lacks_head = true;
}

void damage_finder::on_symbol(const perfcore::symbol& event) {
    end_skip(event.line());
    if (skips_section_ || is_placeholder(event)) return;
    harm& suffered = harms_[format_];
    suffered.has_rows = true;
    last_name_ = std::string_view(event.name());
    if (!last_problem_ || last_problem_->first != event.line()) return;
    for (const perfcore::maybe<perfcore::percentage> part :
         {event.children().has_value() ? event.children() : event.self(), event.baseline(), event.delta()})
        suffered.damaged_percent += std::abs(part.value().hundredths()) / 100.0;
}

void damage_finder::on_frame(const perfcore::frame& event) {
    end_skip(event.line());
    last_frame_line_ = event.line();
    if (format_ == format::perf_report) last_name_ = std::string_view(event.name());
}

void damage_finder::on_sample(const perfcore::sample& event) {
    end_skip(event.line());
    heaviest_sample_ = std::max(heaviest_sample_, event.period().value_or(1));
}

void damage_finder::on_note(const perfcore::note& event) {
    end_skip(event.line(), event.kind() == perfcore::note_kind::header ? place::around : place::inside);
    const std::string_view text = event.text();
    if (event.kind() == perfcore::note_kind::lost_events) {
        const uint64_t records = event.lost().value_or(largest_sum);
        sections_ == 0 ? static_cast<void>(early_losses_ = plus(early_losses_, records)) : add_losses(records);
    } else if (event.kind() == perfcore::note_kind::header) {
        has_header_ = true;
        early_losses_ = plus(early_losses_, overwritten_entries(text));
        if (event.text().ends_with(" buffer started ####") && harms_[format_].lost_records == 0)
            add_losses(largest_sum);
    }
}

void damage_finder::on_problem(const perfcore::problem& event) {
    end_skip(event.line());
    if (event.code() == perfcore::problem_code::unrecognised) {
        skip_ = {event.line(), event.offset()};
        return;
    }
    last_problem_ = {event.line(), event.code()};
    add_problem(format_, event.line(), event.code());
}

void damage_finder::add_problem(format printed_as, uint64_t line, perfcore::problem_code code) {
    if (skips_section_) return;
    harm& suffered = harms_[printed_as];
    suffered.add_damage(line);
    // A guess about a sample misplaces that one alone.
    const bool is_guess = code != perfcore::problem_code::malformed && code != perfcore::problem_code::truncated;
    if (is_guess && printed_as != format::perf_script && printed_as != format::ftrace_events)
        suffered.is_unlimited = true;
}

void damage_finder::add_losses(uint64_t records) {
    if (!skips_section_) harms_[format_].lost_records = plus(harms_[format_].lost_records, records);
}

void damage_finder::search_skipped(uint64_t next_line, place where) {
    const skip skipped = *std::exchange(skip_, std::nullopt);
    if (skips_section_) return;
    std::string_view text = window_;
    text.remove_prefix(std::min<uint64_t>(minus(skipped.offset, window_offset_), text.size()));
    if (next_line == skipped.line) text = text.substr(0, collapsed_start_bytes);
    // The entry of a span gives no event until its exit, so the next event may be further on than the skip goes.
    if (next_line == skipped.line || given_.pairs == pairing::spans) next_line = skipped.line + 1;
    for (uint64_t number = skipped.line; number < next_line && !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        // Prose may quote a record. Around a capture, only the lines that touch it can have been its own.
        if (where == place::around && number != skipped.line && number + 1 != next_line) continue;
        const std::string outline = outline_of(line);
        for (auto each = static_cast<unsigned>(format::automatic);
             each <= static_cast<unsigned>(format::function_profile); ++each) {
            if (could_be_part_of_record(line, outline, static_cast<format>(each)))
                harms_[static_cast<format>(each)].add_damage(number);
        }
    }
}

void damage_finder::finish() {
    end_skip(largest_sum, place::around);
    const auto ends_with = [this](std::string_view end) {
        return std::string_view(window_).substr(minus(window_.size(), end.size())) == end;
    };
    if (!ends_with(last_name_)) last_name_.clear();
    if (format_ != format::perf_script || skips_section_ || ends_with("\n")) return;
    // What came after the end of a text that stops inside a frame is not known.
    const bool has_cut = last_problem_ && last_problem_->second == perfcore::problem_code::truncated;
    const size_t line_end = window_.rfind('\n');
    const bool lacks_object = line_end != std::string::npos && line_end != 0 && window_[line_end - 1] == ')' &&
                              !ends_with(")") && window_.compare(line_end, 2, "\n\t") == 0;
    if (!has_cut && !lacks_object) return;
    harms_[format_].add_damage(last_frame_line_);
    harms_[format_].is_unlimited = true;
}

/// The rows of a table make 100%, which limits what it can have lost.
void damage_finder::mark_table(checked_run& run, const harm& suffered) const {
    text_gaps& gaps = run.read.gaps;
    const double whole = run.read.is_diff() ? whole_of_diff : static_cast<double>(run.read.whole);
    if (suffered.damaged_lines != 0 && !suffered.is_unlimited)
        gaps.damaged = plus(gaps.unlisted, rounded(std::ceil(suffered.damaged_percent / 100 * whole)));
    if (suffered.lacks_head && (gaps.unlisted != 0 || run.read.has_children))
        gaps.largest_unlisted_row = run.read.whole;
    run.is_graph_without_row = !suffered.has_rows;
    for (const function_cost& cost : run.costs) {
        if (cost.name == last_name_) gaps.cut_names[last_name_] = {cost.self.value_or(0), cost.total.value_or(0)};
    }
}

void damage_finder::mark(checked_run& run) const {
    capture& read = run.read;
    if (has_dropped_messages_ && (read.format == format::initcalls || read.format == format::call_trace))
        read.gaps.lost = largest_sum;
    const auto found = harms_.find(read.format);
    if (found == harms_.end()) return;
    const harm& suffered = found->second;
    const bool has_single_samples = read.kind == capture_kind::samples &&
                                    (read.format == format::perf_script || read.format == format::ftrace_events);
    if (suffered.lost_records != 0) {
        const bool is_sampled = has_single_samples || (read.kind == capture_kind::report && read.samples);
        read.gaps.lost = is_sampled ? weight_of(suffered.lost_records, run.sample_weight) : largest_sum;
    }
    read.gaps.damaged_line = suffered.first_line;
    if (suffered.damaged_lines != 0) {
        // A line holds no more than one sample.
        read.gaps.damaged = has_single_samples && !suffered.is_unlimited
                                ? weight_of(suffered.damaged_lines, static_cast<double>(heaviest_sample_))
                                : largest_sum;
    }
    if (read.kind == capture_kind::report || read.is_diff()) mark_table(run, suffered);
}

}  // namespace perfcore_tool
