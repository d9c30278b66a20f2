# The fuzz targets without an engine: any compiler builds them, and the tests replay the saved inputs.
add_library(perfcore_fuzz_harness STATIC
  parsers/native_scan.cpp parsers/word_scan.cpp parsers/byte_scan.cpp parsers/c_interface.cpp
  harness/accounting.cpp harness/one_grammar.cpp
  harness/agreement.cpp harness/event.cpp harness/invariants.cpp harness/reading.cpp harness/well_formed.cpp
  generator/call_graph.cpp generator/capture.cpp generator/folded.cpp generator/ftrace_events.cpp
  generator/function_graph.cpp generator/names.cpp generator/perf_diff.cpp generator/perf_report.cpp generator/report_views.cpp
  generator/perf_script.cpp generator/copies.cpp generator/damage.cpp generator/layout_changes.cpp generator/round_trip.cpp generator/spelling.cpp generator/table.cpp
  generator/damage_sites.cpp generator/demands.cpp generator/judge.cpp generator/wound.cpp generator/trace_layout.cpp generator/counters.cpp generator/kernel_log.cpp)
perfcore_build_by_folder(perfcore_fuzz_harness harness generator)
target_include_directories(perfcore_fuzz_harness INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(perfcore_fuzz_harness INTERFACE "PERFCORE_FUZZ_DIR=\"${CMAKE_CURRENT_SOURCE_DIR}\"")
target_link_libraries(perfcore_fuzz_harness PUBLIC perfcore::perfcore)

add_executable(fuzz_replay replay.cpp targets/c_interface.cpp targets/round_trip.cpp targets/text.cpp targets/tool.cpp
  targets/toolkit.cpp targets/lean.cpp)
target_link_libraries(fuzz_replay PRIVATE perfcore_fuzz_harness perfcore_tool_core)
add_test(NAME fuzz_replay COMMAND fuzz_replay all seeds corpus regressions WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
add_test(NAME cases_in_each_configuration COMMAND fuzz_replay configurations "${PROJECT_SOURCE_DIR}/tests/cases")
