add_executable(slow_calls slow_calls.cpp)
target_link_libraries(slow_calls PRIVATE perfcore::perfcore)

add_subdirectory(c)
