#pragma once
#include "../core/wrapped_payload.hpp"
