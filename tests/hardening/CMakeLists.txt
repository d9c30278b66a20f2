add_library(perfcore_recording STATIC recording.cpp)
target_link_libraries(perfcore_recording PUBLIC perfcore_fuzz_harness)

add_executable(hardening_tests
  cases_test.cpp findings_test.cpp limits_test.cpp plain_answers_test.cpp round_trip_test.cpp saved_inputs_test.cpp
  well_formed_test.cpp)
target_link_libraries(hardening_tests PRIVATE perfcore_recording perfcore_test_main)
add_test(NAME hardening COMMAND hardening_tests)

find_path(PERFCORE_BOOST_INCLUDE_DIR boost/spirit/home/x3.hpp)
if(PERFCORE_BOOST_INCLUDE_DIR)
  add_executable(oracle_tests oracle.cpp oracle_test.cpp)
  target_include_directories(oracle_tests SYSTEM PRIVATE "${PERFCORE_BOOST_INCLUDE_DIR}")
  target_link_libraries(oracle_tests PRIVATE perfcore_recording perfcore_test_main)
  add_test(NAME oracle COMMAND oracle_tests)
else()
  add_test(NAME oracle COMMAND "${CMAKE_COMMAND}" -E echo "skipped: Boost Spirit X3 is not installed")
  set_tests_properties(oracle PROPERTIES SKIP_REGULAR_EXPRESSION "skipped")
endif()
