#pragma once
#include "../syntax/trace_columns.hpp"
