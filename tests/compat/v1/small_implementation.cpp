#define PERFCORE_CONFIG perfcore::small_config
#define PERFCORE_STORAGE_BYTES PERFCORE_SMALL_STORAGE_BYTES
#define PERFCORE_IMPLEMENTATION
#include "perfcore.hpp"
