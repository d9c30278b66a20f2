#include "judge.hpp"

#include <algorithm>

#include "spelling.hpp"

namespace fuzz {
namespace {

/// These come at once, and start a record. A frame can wait for a later line.
bool is_head(kind which) { return which == kind::symbol || which == kind::sample || which == kind::duration; }

/// Follows every way in which the events so far can be lined up with the expected ones.
class comparison final : public listener {
public:
    comparison(const capture& printed, const ordeal& done, const std::vector<doubt>& known)
        : rules_(printed, done), done_(done), format_(printed.format()) {
        size_t offset = 0;
        for (const std::string& line : lines_of(done.result.text)) {
            const size_t first = done.result.printed_line_at(offset);
            offset += line.size();
            origins_.push_back({first, done.result.printed_line_at(offset - 1)});
        }
        for (const expectation& each : printed.events()) {
            const standing rank = rules_.standing_of(each, known);
            if (rules_.counts(each.kind()) || rank == standing::excused) wanted_.push_back({&each, rank});
        }
    }

    void on_event(const event& got) override {
        if (got.kind() == kind::problem) return note_problem(got);
        note_progress(got);
        if (!fault_.empty() || !rules_.counts(got.kind()) || got.is(field::note_kind, perfcore::note_kind::header))
            return;
        std::vector<size_t> next;
        std::string why;
        for (const size_t at : with_omissions()) {
            if (at == wanted_.size()) break;
            const demand& asked = wanted_[at];
            if (may_stand_beside(got, asked)) next.push_back(at);
            const std::string found = difference(got, asked);
            if (found.empty()) next.push_back(at + 1);
            if (why.empty() || is_from(got, *asked.event)) why = found;
        }
        if (next.empty()) fault_ = at_line(got) + (why.empty() ? std::string("an extra ") + name_of(got.kind()) : why);
        places_ = next;
        if (is_record(got.kind())) is_skipping_ = false;
        if (got.kind() == kind::section) is_in_other_format_ = !got.is(field::format, format_);
        if (is_head(got.kind()) && !is_in_other_format_) is_head_in_doubt_ = false;
    }

    std::string fault() const {
        if (is_flagged() && rules_.is_whole()) return first_problem_;
        if (!fault_.empty()) return fault_;
        const size_t reached = with_omissions().back();
        return reached == wanted_.size() ? "" : std::string("a missing ") + name_of(wanted_[reached].event->kind());
    }
    bool is_flagged() const { return !first_problem_.empty(); }
    const std::vector<doubt>& doubts() const { return doubts_; }

private:
    struct demand {
        const expectation* event;
        standing rank;
    };

    static std::string at_line(const event& got) { return "line " + std::to_string(got.number(field::line)) + ": "; }

    line_range origin_of(size_t line) const {
        return origins_.empty() ? line_range() : origins_[std::min(line, origins_.size()) - 1];
    }
    line_range origin_of(const event& got) const { return origin_of(got.number(field::line)); }
    bool is_from(const event& got, const expectation& wanted) const {
        return got.kind() == wanted.kind() && origin_of(got).meets({wanted.from().line, wanted.from().line});
    }

    bool is_in_record(const event& got, const demand& asked) const {
        return !is_record(got.kind()) || origin_of(got).meets(asked.event->from().record);
    }

    /// Whether an event is one of any number that a demand allows.
    bool may_stand_beside(const event& got, const demand& asked) const {
        // What is left of a heading may fall into two.
        if (asked.rank == standing::lost) return got.kind() == kind::section && asked.event->kind() == kind::section;
        // Rows whose shares pass 100% begin another table, and a doubtful one may have had any share.
        if (asked.rank == standing::after_doubt)
            return got.kind() == kind::section && asked.event->has(field::self) && is_flagged();
        // On one line, only the order of the events shows which record they are of.
        const bool is_other_record = done_.copy == copy_kind::one_line && is_head(got.kind()) && !is_head_in_doubt_;
        return asked.rank == standing::excused && is_in_record(got, asked) && !is_other_record;
    }

    std::string difference(const event& got, const demand& asked) const {
        const expectation& wanted = *asked.event;
        if (got.kind() != wanted.kind())
            return std::string("a ") + name_of(got.kind()) + " in the place of a " + name_of(wanted.kind());
        // A row or a sample that has lost its line comes with its first frame.
        const bool may_be_late = asked.rank >= standing::maimed && got.kind() != kind::duration;
        const bool is_in_place = asked.rank == standing::excused
                                     ? is_in_record(got, asked)
                                     : !is_head(got.kind()) || may_be_late || is_from(got, wanted);
        if (!is_in_place) return std::string("a ") + name_of(got.kind()) + " of another line";
        return asked.rank == standing::excused ? "" : rules_.difference(got, wanted, asked.rank);
    }

    void note_progress(const event& got) {
        if (open_run_ && is_record(got.kind())) {
            size_t& last = doubts_[*open_run_].lines.last;
            last = std::max(last, origin_of(std::max<size_t>(got.number(field::line), 2) - 1).last);
            open_run_.reset();
        }
        // A first line that has lost its start can be a whole capture of another kind, with the others pasted below.
        const bool is_second = got.kind() == kind::section && ++sections_ == 2;
        if (is_second && done_.damage.is_at_start() && !rules_.is_graph() && records_ <= 1)
            doubts_.push_back({done_.damage.lines, false});
        if (got.kind() == kind::stack_end) ++records_;
    }

    void note_problem(const event& got) {
        const std::string_view message = got.text(field::message);
        if (!is_flagged()) first_problem_ = at_line(got) + "a problem: " + std::string(message);
        is_head_in_doubt_ = true;
        line_range lines = origin_of(got);
        const bool is_guess = got.is(field::code, perfcore::problem_code::ambiguous);
        const bool skips = got.is(field::code, perfcore::problem_code::unrecognised);
        is_skipping_ = is_skipping_ || skips;
        if (skips && !open_run_ && done_.copy != copy_kind::one_line) open_run_ = doubts_.size();
        if (done_.copy == copy_kind::one_line) {
            // Where a record ends, the next begins.
            const size_t line = done_.result.printed_line_at(got.number(field::offset));
            const std::vector<size_t>& starts = done_.result.starts;
            lines = {line, line < starts.size() ? done_.result.printed_line_at(starts[line]) : line};
        }
        // It takes the records after the first to show that.
        if (message.find("input starts") != std::string_view::npos) lines.first = 1;
        doubts_.push_back({lines, is_guess && message.find("which column") != std::string_view::npos});
    }

    /// Where the next event may be expected, in rising order.
    std::vector<size_t> with_omissions() const {
        std::vector<size_t> all;
        for (size_t at : places_) {
            if (!all.empty() && at <= all.back()) continue;
            all.push_back(at);
            for (bool skips = is_skipping_; at != wanted_.size(); all.push_back(++at)) {
                // With no line ends, a record whose end was guessed may have taken in any number of others.
                if (done_.copy == copy_kind::one_line && wanted_[at].rank == standing::excused) skips = true;
                if (!skips && wanted_[at].rank < standing::lost) break;
            }
        }
        return all;
    }

    demands rules_;
    const ordeal& done_;
    perfcore::format format_;
    std::vector<line_range> origins_;  ///< Of each line that is read.
    std::vector<demand> wanted_;
    std::vector<size_t> places_ = {0};  ///< In wanted_, in rising order.
    std::vector<doubt> doubts_;
    bool is_skipping_ = false;         ///< Unknown text is skipped up to the next record.
    std::optional<size_t> open_run_;   ///< The doubt that began it.
    bool is_head_in_doubt_ = false;    ///< A problem has come since the last.
    bool is_in_other_format_ = false;  ///< Then all records depend on the problem that came before the section.
    size_t sections_ = 0;
    size_t records_ = 0;
    std::string fault_;
    std::string first_problem_;
};

}  // namespace

verdict judge(const capture& printed, const ordeal& done, perfcore::format named, configuration config) {
    const subject what{done.result.text, named, config};
    comparison strict(printed, done, {});
    const position ending = read(what, {}, strict);
    const bool is_refused = ending.status == static_cast<uint8_t>(perfcore::status::no_capture);
    if (is_refused && !demands(printed, done).is_whole()) return {"", true};
    verdict result{strict.fault(), strict.is_flagged()};
    if (result.fault.empty() || strict.doubts().empty()) return result;
    // A problem can come after a part of its record, so it takes a second reading to allow for it.
    comparison lenient(printed, done, strict.doubts());
    read(what, {}, lenient);
    return {lenient.fault(), result.flagged};
}

}  // namespace fuzz
