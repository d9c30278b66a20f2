# Each folder is frozen: its programs were written against that release, and change only by a step in CHANGELOG.md.
# A release that adds names adds programs beside it.
set(CMAKE_CXX_STANDARD 11)

function(add_compat_test name library)
  add_executable(compat_${name} ${ARGN})
  target_link_libraries(compat_${name} PRIVATE ${library})
  add_test(NAME compat_${name} COMMAND compat_${name})
endfunction()

add_compat_test(events perfcore::perfcore v1/events.cpp)
add_compat_test(parser perfcore::perfcore v1/parser.cpp)
add_compat_test(kinds perfcore_c_implementation v1/kinds.cpp)
add_compat_test(c_events perfcore_c_implementation v1/events.c)
add_compat_test(c_parser perfcore::perfcore v1/parser.c v1/small_implementation.cpp)
add_compat_test(extras perfcore::perfcore v1.1/extras.cpp)
add_compat_test(toolkit perfcore::perfcore v1.1/toolkit.cpp)
add_compat_test(c_toolkit perfcore_c_implementation v1.1/toolkit.c)
add_compat_test(c_extras perfcore::perfcore v1.1/extras.c v1.1/full_implementation.cpp)
add_compat_test(figures perfcore::compiled v2/figures.cpp)
add_compat_test(incidents perfcore::perfcore v2/incidents.cpp)
add_compat_test(c_figures perfcore_c_implementation v2/figures.c)
add_compat_test(console perfcore::perfcore v2/console.cpp)
add_compat_test(c_console perfcore::perfcore v2/console.c v2/oops_implementation.cpp)

add_test(NAME compat_tool COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/v1/tool" $<TARGET_FILE:perfcore_tool>)
add_test(NAME compat_tool_1_1 COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/v1.1/tool" $<TARGET_FILE:perfcore_tool>)
add_test(NAME compat_tool_2 COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/v2/tool" $<TARGET_FILE:perfcore_tool>)
add_test(NAME compat_names_are_used COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/names_are_used" $<TARGET_FILE:perfcore_tool>)
