# Built so that they keep compiling. To measure, compile one with -O2 and an engine of its own.
foreach(program parse_file slowest_input)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE perfcore::compiled)
endforeach()
target_compile_definitions(parse_file PRIVATE CONFIG=full_config)
