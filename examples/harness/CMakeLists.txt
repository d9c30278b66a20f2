add_executable(latency_test latency_test.cpp)
target_link_libraries(latency_test PRIVATE perfcore::perfcore doctest::doctest perfcore_test_main)
target_compile_features(latency_test PRIVATE cxx_std_17)
target_compile_definitions(latency_test PRIVATE
  "TRACE_FILE=\"${PROJECT_SOURCE_DIR}/tests/captures/function-graph/markers.txt\"")
add_test(NAME harness_example COMMAND latency_test)

add_executable(boot_log_test boot_log_test.cpp)
target_link_libraries(boot_log_test PRIVATE perfcore::perfcore doctest::doctest perfcore_test_main)
target_compile_features(boot_log_test PRIVATE cxx_std_17)
target_compile_definitions(boot_log_test PRIVATE "LOG_FILE=\"${PROJECT_SOURCE_DIR}/tests/cases/dumps/grouped.txt\"")
add_test(NAME boot_log_example COMMAND boot_log_test)
