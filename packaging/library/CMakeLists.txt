# perfcore::compiled is the static library and perfcore::shared the shared one. Both are made of one object.
set(compiled_definitions PERFCORE_COMPILED PERFCORE_CONFIG=perfcore::full_config)

add_library(perfcore_object OBJECT perfcore.cpp)
target_link_libraries(perfcore_object PRIVATE perfcore::perfcore)
target_compile_definitions(perfcore_object PRIVATE ${compiled_definitions})
set_target_properties(perfcore_object PROPERTIES POSITION_INDEPENDENT_CODE ON VISIBILITY_INLINES_HIDDEN ON)

function(add_perfcore_library name kind)
  add_library(perfcore_${name} ${kind} $<TARGET_OBJECTS:perfcore_object>)
  add_library(perfcore::${name} ALIAS perfcore_${name})
  target_link_libraries(perfcore_${name} INTERFACE perfcore::perfcore)
  target_compile_definitions(perfcore_${name} INTERFACE ${compiled_definitions})
  set_target_properties(perfcore_${name} PROPERTIES OUTPUT_NAME perfcore EXPORT_NAME ${name})
endfunction()

add_perfcore_library(compiled STATIC)
add_perfcore_library(shared SHARED)
set_target_properties(perfcore_shared PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} WINDOWS_EXPORT_ALL_SYMBOLS ON)
