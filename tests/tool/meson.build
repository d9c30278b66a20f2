tool_tests = executable(
  'tool_tests',
  files(
    'budgets_noise_test.cpp', 'budgets_pruned_test.cpp', 'budgets_unsure_test.cpp', 'shapes_test.cpp', 'figures_test.cpp',
    'analysis_test.cpp', 'budgets_test.cpp', 'conventions_test.cpp', 'events_test.cpp', 'explain_test.cpp',
    'filters_test.cpp', 'fold_report_test.cpp', 'fold_test.cpp', 'further_kinds_test.cpp', 'pictures_test.cpp',
    'pasted_test.cpp', 'sections_test.cpp', 'waits_test.cpp',
  ),
  dependencies: [perfcore_test_main_dep, perfcore_tool_core_dep],
)
test('tool', tool_tests, timeout: 300)

if not meson.is_cross_build()
  test('tool_process', find_program('sh'), args: [files('process_test.sh'), perfcore_tool])
  test('cases', find_program('../cases/run'), args: perfcore_tool, timeout: 300)
endif
