#include "accounting.hpp"

#include <algorithm>
#include <cstdio>

#include "buffer.hpp"
#include "hash.hpp"
#include "lines.hpp"

namespace fuzz {
namespace {

constexpr std::string_view blank_and_word = " zqxjw";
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
            if (!value.empty()) start = std::min(start, text.rfind(value));
        });
        for (size_t end = start + 1; end <= text.size(); ++end) {
            const bool ends_word = text[end - 1] != ' ' && (end == text.size() || text[end] == ' ');
            if (!ends_word || dice_.below(++candidates_) != 0) continue;
            line = delivered.number(field::line);
            offset = static_cast<size_t>(text.data() - input_.data()) + end;
        }
    }

    uint64_t line = 0;  ///< 0 if there is no record.
    size_t offset = 0;

private:
    std::string_view input_;
    line_finder lines_;
    dice dice_;
    size_t candidates_ = 0;
};

class word_finder final : public listener {
public:
    explicit word_finder(uint64_t line) : line_(line) {}

    void on_event(const event& delivered) override {
        const uint64_t line = delivered.number(field::line);
        is_record_ = is_record_ || (line == line_ && is_record(delivered.kind()));
        is_accounted_ = is_accounted_ || (delivered.kind() == kind::problem && are_neighbours(line, line_));
        for_each_text(delivered, [&](std::string_view value) {
            is_accounted_ = is_accounted_ || value.find(foreign_word) != std::string_view::npos;
        });
    }

    bool lost_the_word() const { return is_record_ && !is_accounted_; }

private:
    uint64_t line_;
    bool is_record_ = false;
    bool is_accounted_ = false;
};

}  // namespace

void check_accounting(const subject& what) {
    place_picker place(what.input);
    read(what, {}, place);
    if (place.line == 0) return;

    const buffer<char> room(what.input.size() + blank_and_word.size());
    char* end = room.data();
    for (const std::string_view part :
         {what.input.substr(0, place.offset), blank_and_word, what.input.substr(place.offset)})
        end = std::copy(part.begin(), part.end(), end);
    subject changed = what;
    changed.input = {room.data(), room.size()};

    word_finder finder(place.line);
    read(changed, {}, finder);
    if (!finder.lost_the_word()) return;
    const std::string_view line = line_finder(changed.input).at(place.line);
    std::fprintf(stderr, "%s, configuration %d: %.*s\n", perfcore::name_of(what.expected),
                 static_cast<int>(what.config), static_cast<int>(line.size()), line.data());
    fail("every byte of a record is accounted for");
}

}  // namespace fuzz
