# Everything but main, so that tests and fuzzers can run a command in their own process.
add_library(perfcore_tool_core STATIC
  call_tree.cpp capture.cpp console.cpp diff_reader.cpp escape.cpp events.cpp fold.cpp graph_folder.cpp
  graph_inference.cpp help.cpp input.cpp memory.cpp numbers.cpp options.cpp report_reader.cpp return_reader.cpp
  row_cells.cpp run.cpp sample_reader.cpp task_root.cpp trace_reader.cpp utf16.cpp)
target_include_directories(perfcore_tool_core PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_features(perfcore_tool_core PUBLIC cxx_std_17)
target_link_libraries(perfcore_tool_core PUBLIC perfcore::perfcore)

add_executable(perfcore_tool main.cpp)
target_compile_definitions(perfcore_tool PRIVATE _FILE_OFFSET_BITS=64)
target_link_libraries(perfcore_tool PRIVATE perfcore_tool_core)
set_target_properties(perfcore_tool PROPERTIES OUTPUT_NAME perfcore RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

if(PERFCORE_INSTALL)
  install(TARGETS perfcore_tool RUNTIME DESTINATION "${CMAKE_INSTALL_BINDIR}")
endif()
