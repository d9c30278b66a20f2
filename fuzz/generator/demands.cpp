#include "demands.hpp"

#include <algorithm>

#include "spelling.hpp"

namespace fuzz {
namespace {

bool is_never_absent(field which) {
    return which == field::depth || which == field::frame_kind || which == field::reason || which == field::printer ||
           which >= field::name_is_cut;
}

std::optional<std::string> spelling_of(const event& got, field which) {
    if (!got.has(which)) return std::nullopt;
    return is_text(which) ? std::string(got.text(which)) : spell_number(got.number(which));
}

std::string contrast(const std::string& what, const std::optional<std::string>& got,
                     const std::optional<std::string>& wanted) {
    const auto show = [](const std::optional<std::string>& value) { return value ? '"' + *value + '"' : "none"; };
    return what + " is " + show(got) + ", expected " + show(wanted);
}

}  // namespace

bool demands::is_whole() const {
    return done_.damage.lines.last == 0 && !is_wrapped(done_.copy) && !loses_spacing(done_.copy);
}

bool demands::counts(kind which) const {
    if (is_graph() && loses_spacing(done_.copy)) return which == kind::duration;
    return which != kind::note || is_whole();
}

bool demands::is_compared(field which) const {
    if (is_graph() && loses_spacing(done_.copy)) return which == field::name || which == field::nanoseconds;
    // On one line, a block of `-g flat` and a line of `-g folded` are the same text if they have one frame.
    if (loses_spacing(done_.copy)) return which != field::frame_kind;
    // A call that is wrapped at its bar has lost its indentation, so the first of a task has no known depth.
    return !(is_wrapped(done_.copy) && is_graph() && which == field::depth);
}

standing demands::standing_of(const expectation& wanted, const std::vector<doubt>& known) const {
    const expectation::origin& from = wanted.from();
    standing rank = standing::intact;
    const auto lower = [&](bool applies, standing to) { rank = applies ? std::max(rank, to) : rank; };
    for (const doubt& each : known) {
        lower(each.lines.first <= from.line, standing::after_doubt);
        lower(each.lines.meets(from.call), standing::around_doubt);
        lower(each.lines.meets(from.witness), standing::lost);
        lower(each.lines.meets(from.record) || each.lines.meets(from.heading), standing::excused);
        lower(each.is_about_columns && each.lines.meets({from.heading.first, from.line}), standing::excused);
    }
    const wound& hit = done_.damage;
    lower(hit.lines.meets({1, from.line}), standing::after_doubt);
    // A brace with another name is another call's.
    lower(hit.junk != '\0' && hit.lines.meets(from.call), standing::around_doubt);
    if (!hit.loses_text) return rank;
    // The kernel drops an entry now and then, and leaves a brace bare after another task's.
    const auto has_lost_entry = [&](const expectation& each) {
        return each.from().call.first == hit.lines.last && each.from().call.last != 0;
    };
    lower(hit.before.empty() && hit.lines.meets(from.call) &&
              std::any_of(printed_.events().begin(), printed_.events().end(), has_lost_entry),
          standing::around_doubt);
    lower(from.needs_every_line && hit.lines.meets(from.call), standing::around_doubt);
    // In a log, the end of a line can be any message.
    lower(hit.is_at_start() && printed_.is_log() && hit.lines.last == from.line, standing::excused);
    lower(hit.lines.meets(from.record) || hit.lines.meets(from.heading), standing::maimed);
    lower(hit.lines.meets({from.line, from.line}) || hit.lines.meets(from.witness), standing::lost);
    return rank;
}

bool demands::shows_junk(const event& got) const {
    const auto has_junk = [&](std::string_view text) { return text.find(done_.damage.junk) != std::string_view::npos; };
    bool found = false;
    got.for_each_field([&](field which) { found = found || (is_text(which) && has_junk(got.text(which))); });
    for (size_t i = 0; i < got.cell_count(); ++i) found = found || has_junk(got.cell_at(i).value);
    return found;
}

bool demands::is_believed(const event& got, const expectation::value& printed) const {
    const wound& hit = done_.damage;
    if (!got.has(printed.which) || !printed.spelling) return false;
    // In a call, a mark follows each value. Only what is first on its line has none in front.
    const bool may_be_first = printed.which == field::cpu || !printed_.shows_its_format_throughout();
    if (is_graph() && hit.loses_text && !(hit.is_at_start() && may_be_first)) return false;
    const bool is_path = printed.which == field::dso && printed_.format() == perfcore::format::perf_script;
    if ((printed.which == field::payload || is_path) && hit.loses_text) return hit.is_in(got.text(printed.which));
    if (is_text(printed.which)) return hit.leaves_name(got.text(printed.which), *printed.spelling);
    const auto whole = static_cast<uint64_t>(std::stoll(*printed.spelling));
    const uint64_t left = got.number(printed.which);
    return printed.which == field::address || printed.which == field::offset
               ? hit.leaves_number(hex(left), hex(whole))
               : hit.leaves_number(std::to_string(left), std::to_string(whole));
}

bool demands::may_differ(const event& got, const expectation::value& printed, standing rank) const {
    const bool is_shaken = rank >= standing::maimed || (printed.is_inherited && rank != standing::intact);
    if (!is_compared(printed.which) || (is_shaken && is_never_absent(printed.which))) return true;
    if (printed.is_inherited && rank >= standing::around_doubt) return true;
    return !got.has(printed.which) && (printed.may_be_absent || is_shaken);
}

std::string demands::difference(const event& got, const expectation& wanted, standing asked) const {
    if (got.kind() != wanted.kind()) return contrast("the event", name_of(got.kind()), name_of(wanted.kind()));
    const std::string subject = std::string(name_of(got.kind())) + ' ';
    const expectation::origin& from = wanted.from();
    const line_range& hit = done_.damage.lines;
    const bool is_hit = hit.meets(from.record) || hit.meets(from.heading) || hit.meets(from.call);
    // A text that shows the junk may have taken in the number that it hit.
    const standing rank = is_hit && shows_junk(got) ? standing::maimed : asked;
    for (const expectation::value& printed : wanted.values()) {
        const std::optional<std::string> found = spelling_of(got, printed.which);
        if (found != printed.spelling && !may_differ(got, printed, rank) && !(is_hit && is_believed(got, printed)))
            return contrast(subject + name_of(printed.which), found, printed.spelling);
    }
    const std::vector<std::string>& cells = wanted.cells();
    if (cells.empty() || asked >= standing::maimed) return {};
    if (got.cell_count() != cells.size())
        return contrast("columns", spell_number(got.cell_count()), spell_number(cells.size()));
    for (size_t i = 0; i < cells.size(); ++i) {
        const std::string found = spell_cell(got.cell_at(i).title, got.cell_at(i).value);
        if (found != cells[i] && !(is_hit && done_.damage.leaves_name(found, cells[i])))
            return contrast(subject + "cell", found, cells[i]);
    }
    return {};
}

}  // namespace fuzz
