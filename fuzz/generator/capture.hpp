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
    expectation& cell(const std::string& title, const std::string& content);
    /// Adds the fields of `other`.
    expectation& also(const expectation& other);

    /// Says how `got` differs. Empty if it does not.
    std::string difference(const event& got, bool (*is_compared)(field)) const;
    fuzz::kind kind() const { return kind_; }
    bool has(field which) const;
    bool is_on_line(uint64_t line) const;
    /// The same, but any value may be absent, and cells are not compared.
    expectation at_most() const;

private:
    expectation& put_number(field which, uint64_t content, bool present);

    fuzz::kind kind_;
    std::vector<value> values_;
    std::vector<std::string> cells_;
};

/// Generated text, and the events that it stands for, but for header notes.
class capture {
public:
    explicit capture(perfcore::format printed_as) : format_(printed_as) {}

    void print(const std::string& line);
    /// For the line that was printed last. The reference lasts until the next call.
    expectation& expect(kind which);
    expectation& expect_section(perfcore::printer by);
    expectation& expect_note(perfcore::note_kind which);

    /// The text does not show its format, so the parser must be told.
    void needs_format_named() { needs_format_named_ = true; }
    /// Only extra::repair reads it.
    void is_screen() { is_screen_ = true; }
    /// From this kind of copy on, the text is also that of another capture, which no parser could tell from this one.
    void cannot_survive(copy_kind lossy) { first_fatal_copy_ = lossy; }
    /// The parser can misread this text without a problem when it is wrapped. docs/formats.md says why, under Damage.
    void cannot_be_wrapped() { can_be_wrapped_ = false; }

    const std::string& text() const { return text_; }
    const std::vector<expectation>& events() const { return events_; }
    perfcore::format format() const { return format_; }
    configuration config() const {
        return is_screen_ || format_ >= perfcore::format::call_trace ? configuration::full : configuration::standard;
    }
    bool shows_its_format() const { return !needs_format_named_; }
    bool survives(copy_kind how) const {
        return (can_be_wrapped_ || !is_wrapped(how)) && (!first_fatal_copy_ || how < *first_fatal_copy_);
    }

private:
    std::string text_;
    std::vector<expectation> events_;
    uint64_t lines_ = 0;
    perfcore::format format_;
    bool needs_format_named_ = false;
    bool can_be_wrapped_ = true;
    bool is_screen_ = false;
    std::optional<copy_kind> first_fatal_copy_;
};

}  // namespace fuzz
