add_executable(tool_tests
  analysis_test.cpp conventions_test.cpp events_test.cpp fold_report_test.cpp fold_test.cpp pictures_test.cpp)
target_link_libraries(tool_tests PRIVATE perfcore_test_main perfcore_tool_core)
add_test(NAME tool COMMAND tool_tests)

if(NOT CMAKE_CROSSCOMPILING)
  add_test(NAME tool_process COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/process_test.sh" "$<TARGET_FILE:perfcore_tool>")
endif()
