# Everything but main, so that tests and fuzzers can run a command in their own process.
add_library(perfcore_tool_core STATIC
  budget.cpp call_tree.cpp capture.cpp check.cpp console.cpp diff.cpp diff_reader.cpp escape.cpp events.cpp flame.cpp
  flame_page.cpp fold.cpp function_costs.cpp graph_folder.cpp graph_inference.cpp help.cpp input.cpp lane.cpp
  memory.cpp numbers.cpp options.cpp report_reader.cpp return_reader.cpp row_cells.cpp run.cpp sample_reader.cpp
  table.cpp task_root.cpp top.cpp trace.cpp trace_reader.cpp tree.cpp utf16.cpp)
target_include_directories(perfcore_tool_core PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_features(perfcore_tool_core PUBLIC cxx_std_17)
target_link_libraries(perfcore_tool_core PUBLIC perfcore::perfcore)

add_executable(perfcore_tool main.cpp)
target_compile_definitions(perfcore_tool PRIVATE _FILE_OFFSET_BITS=64)
target_link_libraries(perfcore_tool PRIVATE perfcore_tool_core)
set_target_properties(perfcore_tool PROPERTIES OUTPUT_NAME perfcore RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

if(PERFCORE_INSTALL)
  install(TARGETS perfcore_tool RUNTIME DESTINATION "${CMAKE_INSTALL_BINDIR}")
  install(FILES perfcore.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endif()
