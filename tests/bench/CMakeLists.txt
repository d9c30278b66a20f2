add_executable(parse_file parse_file.cpp)
target_link_libraries(parse_file PRIVATE perfcore::perfcore)
