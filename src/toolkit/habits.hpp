#pragma once
#include "strings_and_streams.hpp"
