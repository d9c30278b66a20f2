#include "readers/incident_reader.hpp"

#include <algorithm>

#include "model/name_filter.hpp"

namespace perfcore_tool {
namespace {

/// The words of a heading that stay the same from one time to the next: those with no digit.
std::string steady_words(std::string_view heading) {
    std::string words;
    for (size_t begin = 0; begin < heading.size();) {
        const std::string_view word = heading.substr(begin, heading.find(' ', begin) - begin);
        if (word.find_first_of("0123456789") == std::string_view::npos) words.append(word).append(" ");
        begin += word.size() + 1;
    }
    return words;
}

}  // namespace

bool incident_kind::is_known(const std::vector<std::string>& globs) const {
    return !frames.empty() && std::any_of(globs.begin(), globs.end(),
                                          [this](const std::string& glob) { return matches_glob(glob, function()); });
}

void incident_tally::add(const perfcore::incident& found, const std::string& file) {
    const std::string_view heading = found.heading();
    std::vector<std::string> frames;
    std::string key = perfcore::name_of(found.reason());
    for (size_t depth = 0; depth != found.size(); ++depth)
        key += '\n' + frames.emplace_back(std::string_view(found[depth]));
    if (frames.empty()) key += ' ' + steady_words(heading);
    const auto [place, is_new] = index_.try_emplace(std::move(key), kinds_.size());
    if (is_new) kinds_.push_back({found.reason(), std::move(frames), 0, file, found.line(), std::string(heading)});
    ++kinds_[place->second].count;
}

std::vector<incident_kind> incident_tally::kinds() const {
    std::vector<incident_kind> sorted = kinds_;
    std::stable_sort(sorted.begin(), sorted.end(),
                     [](const incident_kind& left, const incident_kind& right) { return left.count > right.count; });
    return sorted;
}

void incident_reader::finish() {
    found_.finish();
    if (!found_.saw_log()) throw failure(adder_.file + ": this is no kernel log");
}

}  // namespace perfcore_tool
