#include "round_trip.hpp"

namespace fuzz {

verdict round_trip(const capture& printed, copy_kind how, bool name_the_format) {
    if (!printed.survives(how)) how = copy_kind::as_printed;
    ordeal done{traced_copy(printed.text(), how), how, {}};
    if (is_wrapped(how) && done.result.text == copy_of(printed.text(), copy_kind::trimmed))
        done.copy = copy_kind::trimmed;
    const perfcore::format named =
        name_the_format || !printed.shows_its_format() ? printed.format() : perfcore::format::automatic;
    // Only extra::repair rejoins every kind of record.
    verdict result = judge(printed, done, named, is_wrapped(how) ? configuration::full : printed.config());
    if (!result.fault.empty())
        result.fault += std::string(" (") + name_of(how) + ", " + perfcore::name_of(named) + ")\n" + done.result.text;
    return result;
}

}  // namespace fuzz
