#include "engines.hpp"

namespace perfcore::detail {

template status run_shared_engine(engine<default_config>&, span&, const any_handler&, values_of<default_config>);
template status run_shared_engine(engine<full_config>&, span&, const any_handler&, values_of<full_config>);
template status run_shared_engine(engine<oops_config>&, span&, const any_handler&, values_of<oops_config>);

}  // namespace perfcore::detail
