add_executable(toolkit_tests support.cpp agreement_test.cpp incidents_test.cpp paths_test.cpp profile_test.cpp spans_test.cpp stacks_test.cpp
               values_test.cpp waits_test.cpp)
target_link_libraries(toolkit_tests PRIVATE perfcore_test_main perfcore_tool_core)
add_test(NAME toolkit COMMAND toolkit_tests)
