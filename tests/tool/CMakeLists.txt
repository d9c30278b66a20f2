add_executable(tool_tests
  budgets_noise_test.cpp budgets_pruned_test.cpp budgets_unsure_test.cpp shapes_test.cpp waits_test.cpp figures_test.cpp
  analysis_test.cpp budgets_test.cpp conventions_test.cpp events_test.cpp explain_test.cpp filters_test.cpp
  fold_report_test.cpp fold_test.cpp further_kinds_test.cpp pasted_test.cpp pictures_test.cpp sections_test.cpp)
target_link_libraries(tool_tests PRIVATE perfcore_test_main perfcore_tool_core)
add_test(NAME tool COMMAND tool_tests)

if(NOT CMAKE_CROSSCOMPILING)
  add_test(NAME tool_process COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/process_test.sh" "$<TARGET_FILE:perfcore_tool>")
  add_test(NAME cases COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/../cases/run" "$<TARGET_FILE:perfcore_tool>")
  # viewers.js is not here: its browser and viewers take minutes to install.
  foreach(script agrees_with_perf big_machine docs_agree pprof_reads restore_reads_back slices_nest)
    add_test(NAME tool_${script} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${script}" "$<TARGET_FILE:perfcore_tool>")
    set_tests_properties(tool_${script} PROPERTIES
      LABELS standalone SKIP_RETURN_CODE 77 ENVIRONMENT PYTHONDONTWRITEBYTECODE=1)
  endforeach()
endif()
