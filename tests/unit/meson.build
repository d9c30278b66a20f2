unit_support = static_library('unit_support', 'support.cpp', dependencies: perfcore_test_main_dep)

unit_tests = executable(
  'unit_tests',
  'extras_test.cpp', 'lean_test.cpp', 'log_test.cpp', 'dump_test.cpp', 'trace_damage_test.cpp',
  'limits_test.cpp', 'live_test.cpp', 'other_text_test.cpp', 'copies_test.cpp', 'sample_test.cpp', 'script_test.cpp', 'streaming_test.cpp',
  'table_test.cpp', 'toy_format_test.cpp', 'trace_test.cpp', 'untitled_test.cpp', 'browser_test.cpp', 'pasted_table_test.cpp',
  link_with: unit_support,
  dependencies: perfcore_test_main_dep,
)
test('unit', unit_tests)

# It replaces operator new, so it is a program of its own.
test('allocation', executable('allocation_test', 'allocation_test.cpp', link_with: unit_support, dependencies: perfcore_test_main_dep))

foreach script : ['captures_match_truth', 'live_perf']
  test(script, find_program(script), args: perfcore_tool)
endforeach
