#pragma once
#include "../core/folded_stack.hpp"
