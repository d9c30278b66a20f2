# Compiles the sources of `target` that lie in each of the folders named as one file. Parsing the headers once for a
# folder takes a third of the time. .ci/steps/includes compiles each file alone, which shows a missing include.
function(perfcore_build_by_folder target)
  if(CMAKE_VERSION VERSION_LESS 3.18)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(folder IN LISTS ARGN)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "^${folder}/")
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
endfunction()
