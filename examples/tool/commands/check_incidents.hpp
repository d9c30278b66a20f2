// The verdict of --no-dumps.
#pragma once
#include "model/findings.hpp"
#include "readers/read_runs.hpp"

namespace perfcore_tool {

/// A finding for each kind of incident whose function no glob of `known` names.
judgement judge_incidents(const budget& limit, const std::vector<std::string>& known, const checked_logs& logs);

}  // namespace perfcore_tool
