#include "../harness/agreement.hpp"
#include "targets.hpp"

void fuzz::targets::c_interface(std::string_view input) {
    // One input in four is read with a format named, which its length picks.
    constexpr size_t formats = static_cast<size_t>(perfcore::format::folded);
    const size_t pick = input.size() % (4 * formats);
    // One in three is read with calls of flush() and gap().
    const size_t bytes_between_calls = input.size() / (4 * formats) % 3 == 0 ? 200 : 0;
    const reference from_cpp({input, static_cast<perfcore::format>(pick < formats ? pick + 1 : 0),
                              configuration::standard, bytes_between_calls});
    manner how = from_cpp.some_manner();
    how.build = fuzz::c_interface;
    from_cpp.check(how);
}
