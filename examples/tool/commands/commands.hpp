// The commands, each in the file of its name. Each throws failure on input that it cannot use.
#pragma once
#include "commands/options.hpp"
#include "io/console.hpp"

namespace perfcore_tool {

void print_events(const options& given, console& io);
void print_fold(const options& given, console& io);
void print_top(const options& given, console& io);
void print_tree(const options& given, console& io);
void print_flame(const options& given, console& io);
void print_trace(const options& given, console& io);
void print_diff(const options& given, console& io);
void print_peek(const options& given, console& io);
void print_calls(const options& given, console& io);
void print_restored(const options& given, console& io);
void print_pprof(const options& given, console& io);
void print_dumps(const options& given, console& io);
exit_status check_budgets(const options& given, console& io);

}  // namespace perfcore_tool
