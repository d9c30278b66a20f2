// An engine takes seconds to compile, so those that many tests use are compiled once, in engines.cpp.
#pragma once
#include "perfcore.hpp"

namespace perfcore::detail {

extern template status run_shared_engine(engine<default_config>&, span&, const any_handler&, values_of<default_config>);
extern template status run_shared_engine(engine<full_config>&, span&, const any_handler&, values_of<full_config>);
extern template status run_shared_engine(engine<oops_config>&, span&, const any_handler&, values_of<oops_config>);

}  // namespace perfcore::detail
