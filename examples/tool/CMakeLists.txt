find_package(Iconv REQUIRED)

# Everything but main, so that tests and fuzzers can run a command in their own process.
add_library(perfcore_tool_core STATIC
  io/console.cpp io/escape.cpp io/memory.cpp io/numbers.cpp io/utf16.cpp
  model/budget.cpp model/call_tree.cpp model/capture.cpp model/cost_pairs.cpp model/counters.cpp
  model/budget_absence.cpp model/budget_calls.cpp model/budget_counters.cpp model/budget_figure.cpp
  model/budget_growth.cpp model/budget_hint.cpp model/budget_noise.cpp model/budget_run.cpp
  model/findings.cpp model/function_costs.cpp model/name_filter.cpp model/quantity.cpp model/short_name.cpp
  model/bounds.cpp model/stack_filter.cpp model/stack_shape.cpp model/stack_sums.cpp
  readers/report_gaps.cpp readers/report_names.cpp
  readers/call_counter.cpp readers/capture_builder.cpp readers/capture_draft.cpp readers/diff_reader.cpp
  readers/event_chooser.cpp readers/graph_folder.cpp readers/graph_inference.cpp readers/graph_totals.cpp
  readers/input.cpp readers/read_capture.cpp readers/recent_text.cpp readers/record_filter.cpp
  readers/damage_finder.cpp readers/read_runs.cpp readers/run_seams.cpp
  readers/report_reader.cpp readers/return_reader.cpp readers/row_cells.cpp readers/sample_reader.cpp
  readers/trace_reader.cpp readers/call_table_reader.cpp readers/counter_reader.cpp readers/initcall_reader.cpp
  readers/wait_reader.cpp readers/wait_source.cpp
  render/call_layout.cpp render/call_printer.cpp render/flame_page.cpp render/graph_printer.cpp
  render/pprof_profile.cpp render/sample_printer.cpp render/table.cpp render/table_printer.cpp render/timeline_file.cpp
  render/log_printer.cpp render/sum_printer.cpp
  commands/calls.cpp commands/check.cpp commands/diff.cpp commands/events.cpp commands/flame.cpp commands/fold.cpp
  commands/check_incidents.cpp commands/check_output.cpp commands/check_report.cpp
  commands/peek.cpp commands/pprof.cpp commands/restore.cpp commands/top.cpp commands/trace.cpp commands/tree.cpp
  commands/dumps.cpp readers/incident_reader.cpp
  cli/arguments.cpp cli/help.cpp cli/run.cpp)
perfcore_build_by_folder(perfcore_tool_core io model readers render commands cli)
target_include_directories(perfcore_tool_core PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_features(perfcore_tool_core PUBLIC cxx_std_17)
target_link_libraries(perfcore_tool_core PUBLIC perfcore::perfcore Iconv::Iconv)

add_executable(perfcore_tool cli/main.cpp)
target_compile_definitions(perfcore_tool PRIVATE _FILE_OFFSET_BITS=64)
target_link_libraries(perfcore_tool PRIVATE perfcore_tool_core)
set_target_properties(perfcore_tool PROPERTIES OUTPUT_NAME perfcore RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

if(PERFCORE_INSTALL)
  install(TARGETS perfcore_tool RUNTIME DESTINATION "${CMAKE_INSTALL_BINDIR}")
  install(FILES perfcore.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endif()
