cmake_minimum_required(VERSION 3.16)
project(library_consumer LANGUAGES C CXX)
find_package(perfcore REQUIRED)

add_executable(from_cpp main.cpp)
target_link_libraries(from_cpp PRIVATE perfcore::compiled)
add_executable(from_c main.c)
target_link_libraries(from_c PRIVATE perfcore::shared)
