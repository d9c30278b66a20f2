add_library(perfcore_c_implementation STATIC implementation.cpp)
target_link_libraries(perfcore_c_implementation PUBLIC perfcore::perfcore)

if(UNIX)
  add_executable(follow_trace follow_trace.c)
  target_link_libraries(follow_trace PRIVATE perfcore_c_implementation)
endif()
