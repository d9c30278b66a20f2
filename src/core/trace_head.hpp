#pragma once
#include "../syntax/trace_head.hpp"
