#define PERFCORE_CONFIG perfcore::oops_config
#define PERFCORE_STORAGE_BYTES PERFCORE_OOPS_STORAGE_BYTES
#define PERFCORE_IMPLEMENTATION
#include "perfcore.hpp"
