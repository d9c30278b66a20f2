add_library(unit_support STATIC support.cpp)
target_link_libraries(unit_support PUBLIC perfcore_test_main)

add_executable(unit_tests extras_test.cpp lean_test.cpp limits_test.cpp live_test.cpp other_text_test.cpp copies_test.cpp sample_test.cpp script_test.cpp streaming_test.cpp
               table_test.cpp toy_format_test.cpp trace_test.cpp trace_damage_test.cpp log_test.cpp dump_test.cpp untitled_test.cpp browser_test.cpp pasted_table_test.cpp)
target_link_libraries(unit_tests PRIVATE unit_support)
add_test(NAME unit COMMAND unit_tests)

# It replaces operator new, so it is a program of its own.
add_executable(allocation_test allocation_test.cpp)
target_link_libraries(allocation_test PRIVATE unit_support)
add_test(NAME allocation COMMAND allocation_test)

foreach(script captures_match_truth live_perf)
  add_test(NAME ${script} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${script}" $<TARGET_FILE:perfcore_tool>)
  set_tests_properties(${script} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
