#include "../harness/agreement.hpp"
#include "targets.hpp"

void fuzz::targets::c_interface(std::string_view input) {
    // One input in four is read with a format named, which its length picks.
    constexpr size_t formats = static_cast<size_t>(perfcore::format::folded);
    const size_t pick = input.size() % (4 * formats);
    const reference from_cpp({input, static_cast<perfcore::format>(pick < formats ? pick + 1 : 0)});
    manner how = from_cpp.some_manner();
    how.build = fuzz::c_interface;
    from_cpp.check(how);
}
