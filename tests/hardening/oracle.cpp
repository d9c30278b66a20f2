#include "oracle.hpp"

#include <boost/spirit/home/x3.hpp>

namespace fuzz::oracle {
namespace {

namespace x3 = boost::spirit::x3;
using x3::lit;
using x3::standard::char_;

const auto digit = char_('0', '9');
const auto digits = +digit;
const auto blanks = *lit(' ');

template <class Parser>
auto into(std::string& target, Parser parser) {
    return x3::raw[parser]
                  [([&target](auto& context) { target.assign(x3::_attr(context).begin(), x3::_attr(context).end()); })];
}

template <class Parser>
bool matches(const std::string& text, Parser parser) {
    return x3::parse(text.begin(), text.end(), parser >> x3::eoi);
}

/// `12.5` with 3 decimals is `12500`. It works on the digits, so no size is too large.
std::string scaled(std::string number, size_t decimals) {
    if (number.empty()) return number;
    const size_t point = std::min(number.find('.'), number.size());
    number.erase(point, 1).resize(point + decimals, '0');
    return number.erase(0, std::min(number.find_first_not_of('0'), number.size() - 1));
}

}  // namespace

std::optional<call_line> read_call(const std::string& line) {
    std::string time, cpu, task, duration, indent, name, ending, retval;
    const auto decimal = digits >> -('.' >> digits);
    const auto task_end = '-' >> digits >> +lit(' ') >> "| ";
    const auto time_column = blanks >> &(decimal >> " |") >> into(time, decimal) >> " |";
    const auto cpu_column = blanks >> &(digits >> ')') >> into(cpu, digits) >> ") ";
    const auto comm = +(char_ - task_end);
    const auto task_column = &(comm >> task_end) >> comm >> '-' >> into(task, digits) >> blanks >> '|';
    const auto flags_column = blanks >> x3::repeat(4, 5)[char_(".a-zA-Z0-9")] >> " |";
    const auto duration_column =
        blanks >> -(char_("+!#*@$") >> blanks) >> -(into(duration, decimal) >> " us") >> blanks;

    const auto function = +char_("a-zA-Z0-9_.");
    const auto module = -(" [" >> function >> ']');
    const auto value = (lit(" = ") | " ret=") >> into(retval, +char_("0-9a-fx-"));
    const auto caller = " <-" >> +~char_(' ');
    const auto call = into(name, function) >> module >> '(' >> *~char_(')') >> ')' >> into(ending, lit(" {") | ';') >>
                      -(" /*" >> -caller >> -value >> " */");
    const auto brace = into(ending, lit('}')) >> -(" /* " >> into(name, function) >> module >> -value >> " */");

    if (!matches(line, -time_column >> -cpu_column >> -task_column >> -flags_column >> duration_column >> "|  " >>
                           into(indent, blanks) >> (call | brace))) {
        return std::nullopt;
    }
    call_line found{ending != "}", ending != " {", {}, {}};
    found.shared = {{field::time_ns, scaled(time, 9)},
                    {field::cpu, cpu},
                    {field::pid, task},
                    {field::depth, std::to_string(indent.size() / 2)}};
    if (!name.empty()) found.shared[field::name] = name;
    found.on_return = {{field::nanoseconds, scaled(duration, 3)}, {field::retval, retval}};
    return found;
}

std::vector<std::string> split_cells(const std::string& line) {
    std::vector<std::string> cells;
    const auto add = [&](auto& context) { cells.emplace_back(x3::_attr(context).begin(), x3::_attr(context).end()); };
    matches(line, blanks >> *(x3::raw[+~char_(' ') % ' '][add] >> blanks));
    return cells;
}

std::optional<values> read_row(const std::vector<std::string>& titles, const std::vector<std::string>& cells) {
    if (cells.size() != titles.size()) return std::nullopt;
    values row;
    for (size_t i = 0; i < cells.size(); ++i) {
        const std::string& title = titles[i];
        bool fits = true;
        if (title == "Children" || title == "Self" || title == "Overhead") {
            std::string& share = row[title == "Children" ? field::children : field::self];
            fits = matches(cells[i], into(share, digits >> '.' >> digit >> digit) >> '%');
            share = scaled(share, 2);
        } else if (title == "Samples" || title == "Period") {
            fits = matches(cells[i], into(row[title == "Samples" ? field::samples : field::period], digits));
        } else if (title == "Pid:Command") {
            fits = matches(cells[i], into(row[field::tid], digits) >> ':' >> into(row[field::comm], +char_));
        } else if (title == "Symbol") {
            fits = matches(cells[i], '[' >> into(row[field::level], char_) >> "] " >> into(row[field::name], +char_));
        } else if (title == "Command" || title == "Shared Object") {
            row[title == "Command" ? field::comm : field::dso] = cells[i];
        }
        if (!fits) return std::nullopt;
    }
    return row;
}

}  // namespace fuzz::oracle
