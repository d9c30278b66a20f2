#include "accounting.hpp"

#include <algorithm>
#include <cstdio>

#include "buffer.hpp"
#include "hash.hpp"
#include "lines.hpp"

namespace fuzz {
namespace {

constexpr std::string_view blank_and_word = " zqxjw";
constexpr std::string_view word_and_blank = "zqxjw ";
constexpr std::string_view foreign_word = blank_and_word.substr(1);

template <class Visit>
void for_each_text(const event& holder, Visit visit) {
    holder.for_each_field([&](field which) {
        if (is_text(which)) visit(holder.text(which));
    });
    for (size_t i = 0; i < holder.cell_count(); ++i) visit(holder.cell_at(i).value);
}

/// Picks the end of a word in some record. What stands before a record's texts may be a prefix, which nothing holds.
class place_picker final : public listener {
public:
    explicit place_picker(std::string_view input) : input_(input), lines_(input), dice_(mix(1, input)) {}

    void on_event(const event& delivered) override {
        if (!is_record(delivered.kind())) return;
        const std::string_view text = lines_.at(delivered.number(field::line));
        size_t start = text.size();
        for_each_text(delivered, [&](std::string_view value) {
            const bool is_of_other_line = value.data() == delivered.text(field::heading).data();
            if (!value.empty() && !is_of_other_line) start = std::min(start, text.rfind(value));
        });
        for (size_t end = start + 1; end <= text.size(); ++end) {
            const bool ends_word = text[end - 1] != ' ' && (end == text.size() || text[end] == ' ');
            if (!ends_word || dice_.below(++candidates_) != 0) continue;
            line = delivered.number(field::line);
            record_start = start;
            offset = static_cast<size_t>(text.data() - input_.data()) + end;
        }
    }

    uint64_t line = 0;  ///< 0 if there is no record.
    size_t offset = 0;
    size_t record_start = 0;  ///< Of its first text, in its line.

private:
    std::string_view input_;
    line_finder lines_;
    dice dice_;
    size_t candidates_ = 0;
};

class word_finder final : public listener {
public:
    /// `rest` is what follows the word in its line.
    word_finder(uint64_t line, std::string_view rest) : line_(line), rest_(rest) {}

    void on_event(const event& delivered) override {
        const uint64_t line = delivered.number(field::line);
        is_record_ = is_record_ || (line == line_ && is_record(delivered.kind()));
        is_flagged_ = is_flagged_ || (delivered.kind() == kind::problem && are_neighbours(line, line_));
        // It is said once, of the titles, that the last columns of each row are left out.
        is_flagged_ = is_flagged_ || (line < line_ && delivered.text(field::message).find("more columns") == 0);
        bool follows_word = line == line_;
        for_each_text(delivered, [&](std::string_view value) {
            is_in_text_ = is_in_text_ || value.find(foreign_word) != std::string_view::npos;
            follows_word = follows_word && !rest_.empty() && rest_.find(value) != std::string_view::npos;
        });
        // One problem covers all the text up to the next record, which in collapsed text may follow the word.
        if (is_record(delivered.kind())) is_flagged_ = is_flagged_ || (is_skipping_ && follows_word);
        is_skipping_ = delivered.is(field::code, perfcore::problem_code::unrecognised) ||
                       (is_skipping_ && !is_record(delivered.kind()));
    }

    bool has_record_without_word() const { return is_record_ && !is_in_text_; }
    bool lost_the_word() const { return has_record_without_word() && !is_flagged_; }

private:
    uint64_t line_;
    std::string_view rest_;
    bool is_skipping_ = false;
    bool is_record_ = false;
    bool is_in_text_ = false;
    bool is_flagged_ = false;
};

/// Reads the input with `addition` put in at `offset`, which lies in `line`.
word_finder read_with(subject what, uint64_t line, size_t offset, std::string_view addition) {
    const buffer<char> room(what.input.size() + addition.size());
    char* end = room.data();
    for (const std::string_view part : {what.input.substr(0, offset), addition, what.input.substr(offset)})
        end = std::copy(part.begin(), part.end(), end);
    const std::string_view rest = what.input.substr(offset);
    word_finder finder(line, rest.substr(0, rest.find_first_of("\r\n")));
    what.input = {room.data(), room.size()};
    read(what, {}, finder);
    return finder;
}

}  // namespace

void check_accounting(const subject& what) {
    place_picker place(what.input);
    read(what, {}, place);
    if (place.line == 0 || !read_with(what, place.line, place.offset, blank_and_word).lost_the_word()) return;

    const std::string_view line = line_finder(what.input).at(place.line);
    const auto line_start = static_cast<size_t>(line.data() - what.input.data());
    // A log that has lost its line ends could have had the word as one of its other messages, which are no problem.
    // Only in such a log does an initcall outlive a word in front of it.
    for (size_t at = 0; what.expected == perfcore::format::initcalls && at < place.record_start; ++at) {
        const bool starts_word = line[at] != ' ' && (at == 0 || line[at - 1] == ' ');
        if (starts_word && read_with(what, place.line, line_start + at, word_and_blank).has_record_without_word())
            return;
    }
    std::fprintf(stderr, "%s, configuration %d, after byte %zu of: %.*s\n", perfcore::name_of(what.expected),
                 static_cast<int>(what.config), place.offset - line_start, static_cast<int>(line.size()), line.data());
    fail("every byte of a record is accounted for");
}

}  // namespace fuzz
