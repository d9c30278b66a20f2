# doctest's main, compiled once. What links it also gets the header and the path of the captures.
add_library(perfcore_test_main STATIC support/main.cpp)
target_link_libraries(perfcore_test_main PUBLIC doctest::doctest perfcore::perfcore)
target_compile_definitions(perfcore_test_main PUBLIC "PERFCORE_CAPTURES_DIR=\"${CMAKE_CURRENT_SOURCE_DIR}/captures\"")

perfcore_add_folders(unit c tool compat bench)
