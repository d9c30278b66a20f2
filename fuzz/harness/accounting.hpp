#pragma once
#include "reading.hpp"

namespace fuzz {

/// Every byte of a record is in a field or a separator. This puts a word that no grammar knows into a record, which the
/// input picks. If that line is still a record, the word must be in one of its values, or there must be a problem.
void check_accounting(const subject& what);

}  // namespace fuzz
