// The compiled library: the engine for files that define PERFCORE_COMPILED, and the C interface.
#define PERFCORE_IMPLEMENTATION
#include "perfcore.hpp"
