if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/slow_calls.cpp")
  add_executable(slow_calls slow_calls.cpp)
  target_link_libraries(slow_calls PRIVATE perfcore::perfcore)
endif()

perfcore_add_folders(c)
