toolkit_tests = executable(
  'toolkit_tests',
  'support.cpp', 'agreement_test.cpp', 'incidents_test.cpp', 'paths_test.cpp', 'profile_test.cpp', 'spans_test.cpp',
  'stacks_test.cpp', 'values_test.cpp', 'waits_test.cpp',
  dependencies: [perfcore_test_main_dep, perfcore_tool_core_dep],
)
test('toolkit', toolkit_tests, timeout: 120)
