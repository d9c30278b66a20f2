#pragma once
#include "parser.hpp"

namespace perfcore {
namespace detail {

template <class Config, class Values>
status run_shared_engine(engine<Config>& reader, span& input, const any_handler& target, Values /*agreed*/) {
    return run_engine(reader, input, target);
}

}  // namespace detail
}  // namespace perfcore
