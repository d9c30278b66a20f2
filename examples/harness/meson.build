latency_test = executable(
  'latency_test',
  'latency_test.cpp',
  dependencies: [perfcore_dep, doctest_dep, perfcore_test_main_dep],
  cpp_args: '-DTRACE_FILE="@0@"'.format(captures_dir / 'function-graph/markers.txt'),
)
test('harness_example', latency_test)

boot_log_test = executable(
  'boot_log_test',
  'boot_log_test.cpp',
  dependencies: [perfcore_dep, doctest_dep, perfcore_test_main_dep],
  cpp_args: '-DLOG_FILE="@0@"'.format(captures_dir / '../cases/dumps/grouped.txt'),
)
test('boot_log_example', boot_log_test)
