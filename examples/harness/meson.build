latency_test = executable(
  'latency_test',
  'latency_test.cpp',
  dependencies: [perfcore_dep, doctest_dep],
  cpp_args: [
    '-DDOCTEST_CONFIG_IMPLEMENT_WITH_MAIN',
    '-DTRACE_FILE="@0@"'.format(meson.project_source_root() / 'tests/captures/function-graph/markers.txt'),
  ],
)
test('harness_example', latency_test)
