#pragma once
#include <optional>
#include <string>
#include <vector>

#include "../harness/event.hpp"
#include "../parsers/any_parser.hpp"
#include "copies.hpp"
#include "perfcore.hpp"

namespace fuzz {

/// An event that a printed line must give. Fields that are not mentioned may hold anything.
class expectation {
public:
    struct value {
        field which;
        std::optional<std::string> spelling;  ///< None if the field must be absent.
        bool may_be_absent = false;
        bool is_inherited = false;
    };

    /// The lines that an event is made of.
    struct origin {
        size_t line = 0;
        line_range record;   ///< A row or a sample with its stack, or one line of a trace.
        line_range heading;  ///< Of its section.
        line_range
            witness;      ///< Only the next line shows that a stack has ended, and only a record that a section began.
        line_range call;  ///< From the entry to this return.
        /// A call within it is shorter than its own callees, so their lines count for this self time too.
        bool needs_every_line = false;
    };

    explicit expectation(fuzz::kind which) : kind_(which) {}

    /// An empty text must be absent.
    expectation& text(field which, const std::string& content);
    template <class Number>
    expectation& number(field which, Number content, bool present = true) {
        return put_number(which, static_cast<uint64_t>(content), present);
    }
    expectation& absent(field which) { return put_number(which, 0, false); }
    /// For a field that was mentioned, and that the text does not always give away.
    expectation& may_lack(field which, bool allowed);
    /// For fields that were mentioned, and that come from other lines.
    expectation& inherits(std::initializer_list<field> fields);
    expectation& returns_from(size_t entry_line, bool needs_every_line = false);
    expectation& cell(const std::string& title, const std::string& content);
    /// Adds the fields of `other`.
    expectation& also(const expectation& other);

    fuzz::kind kind() const { return kind_; }
    const std::vector<value>& values() const { return values_; }
    const std::vector<std::string>& cells() const { return cells_; }
    const origin& from() const { return from_; }
    bool has(field which) const;

private:
    friend class capture;

    expectation& put_number(field which, uint64_t content, bool present);

    fuzz::kind kind_;
    origin from_;
    std::vector<value> values_;
    std::vector<std::string> cells_;
};

std::string spell_number(uint64_t number);
/// Cells are compared without their inner padding, which collapsed text has lost.
std::string spell_cell(std::string_view title, std::string_view content);

/// Generated text, and the events that it stands for, but for header notes.
class capture {
public:
    explicit capture(perfcore::format printed_as) : format_(printed_as) {}

    void print(const std::string& line);
    /// For the line that was printed last. The reference lasts until the next call.
    expectation& expect(kind which);
    /// For the line that is printed next.
    expectation& expect_ahead(kind which);
    /// The lines since the last record are its heading.
    expectation& expect_section(perfcore::printer by);
    /// For a heading that has gone on since expect_section().
    void end_heading();
    expectation& expect_note(perfcore::note_kind which);

    /// The text does not show its format, so the parser must be told.
    void needs_format_named() { needs_format_named_ = true; }
    /// Its later lines may not show its format.
    void needs_its_start() { needs_its_start_ = true; }
    /// Only extra::repair reads it.
    void is_screen() { is_screen_ = true; }
    /// From this kind of copy on, the text is also that of another capture, which no parser could tell from this one.
    /// round_trip_test.cpp shows both.
    void has_twin_from(copy_kind lossy) { first_fatal_copy_ = lossy; }

    const std::string& text() const { return text_; }
    size_t lines() const { return lines_; }
    const std::vector<expectation>& events() const { return events_; }
    perfcore::format format() const { return format_; }
    /// Whether other messages may stand between its lines.
    bool is_log() const { return format_ == perfcore::format::call_trace || format_ == perfcore::format::initcalls; }
    configuration config() const {
        return is_screen_ || format_ >= perfcore::format::call_trace ? configuration::full : configuration::standard;
    }
    bool shows_its_format() const { return !needs_format_named_; }
    bool shows_its_format_throughout() const { return !is_log() && !needs_its_start_; }
    bool survives(copy_kind how) const { return !first_fatal_copy_ || how < *first_fatal_copy_; }

private:
    void end_record();

    std::string text_;
    std::vector<expectation> events_;
    size_t lines_ = 0;
    size_t record_start_ = 1;
    line_range heading_;
    perfcore::format format_;
    bool needs_format_named_ = false;
    bool needs_its_start_ = false;
    bool is_screen_ = false;
    std::optional<copy_kind> first_fatal_copy_;
};

}  // namespace fuzz
