#include "capture.hpp"

#include <algorithm>

#include "spelling.hpp"

namespace fuzz {

std::string spell_number(uint64_t number) { return std::to_string(static_cast<int64_t>(number)); }

std::string spell_cell(std::string_view title, std::string_view content) {
    return squeezed(std::string(title) + " = " + std::string(content));
}

expectation& expectation::text(field which, const std::string& content) {
    values_.push_back({which, content.empty() ? std::nullopt : std::optional(content)});
    return *this;
}

expectation& expectation::put_number(field which, uint64_t content, bool present) {
    return text(which, present ? spell_number(content) : "");
}

expectation& expectation::may_lack(field which, bool allowed) {
    for (value& each : values_) {
        if (each.which == which) each.may_be_absent = allowed;
    }
    return *this;
}

expectation& expectation::inherits(std::initializer_list<field> fields) {
    for (value& each : values_) {
        if (std::find(fields.begin(), fields.end(), each.which) != fields.end()) each.is_inherited = true;
    }
    return *this;
}

expectation& expectation::returns_from(size_t entry_line, bool needs_every_line) {
    from_.needs_every_line = needs_every_line;
    from_.call = {entry_line, from_.line};
    return *this;
}

expectation& expectation::cell(const std::string& title, const std::string& content) {
    cells_.push_back(spell_cell(title, content));
    return *this;
}

expectation& expectation::also(const expectation& other) {
    values_.insert(values_.end(), other.values_.begin(), other.values_.end());
    return *this;
}

bool expectation::has(field which) const {
    return std::any_of(values_.begin(), values_.end(),
                       [&](const value& each) { return each.which == which && each.spelling.has_value(); });
}

void capture::print(const std::string& line) {
    text_ += line;
    text_ += '\n';
    ++lines_;
}

expectation& capture::expect(kind which) {
    expectation& next = events_.emplace_back(which);
    next.from_ = {lines_, {std::min(record_start_, lines_), lines_}, heading_, {}, {}};
    const bool has_calls = format_ == perfcore::format::function_graph || format_ == perfcore::format::initcalls;
    if (which == kind::stack_end) next.from_.witness = {record_start_, lines_ + 1};
    if (which == kind::stack_end || (has_calls && which != kind::section)) end_record();
    return next;
}

expectation& capture::expect_ahead(kind which) {
    expectation& next = expect(which);
    ++next.from_.line;
    return next;
}

void capture::end_record() {
    auto each = events_.rbegin();
    for (; each != events_.rend() && each->from_.line >= record_start_; ++each)
        each->from_.record = {record_start_, lines_};
    if (each != events_.rend() && each->kind() == kind::section) each->from_.witness = {heading_.first, lines_};
    record_start_ = lines_ + 1;
}

expectation& capture::expect_section(perfcore::printer by) {
    heading_.first = record_start_;
    expectation& section = expect(kind::section).number(field::format, format_).number(field::printer, by);
    end_heading();
    return section;
}

void capture::end_heading() {
    heading_.last = lines_;
    record_start_ = lines_ + 1;
    if (!events_.empty()) events_.back().from_ = {lines_, heading_, heading_, {}, {}};
}

expectation& capture::expect_note(perfcore::note_kind which) {
    return expect(kind::note).number(field::note_kind, which);
}

}  // namespace fuzz
