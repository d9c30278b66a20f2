// The one C++ file of a C program. It needs no C++ library, so a C compiler links it.
#define PERFCORE_IMPLEMENTATION
#include "perfcore.hpp"
