recording_dep = declare_dependency(
  link_with: static_library('perfcore_recording', 'recording.cpp', dependencies: perfcore_fuzz_harness_dep),
  dependencies: [perfcore_fuzz_harness_dep, perfcore_test_main_dep],
)

hardening_tests = executable(
  'hardening_tests',
  files('cases_test.cpp', 'findings_test.cpp', 'limits_test.cpp', 'plain_answers_test.cpp', 'round_trip_test.cpp',
        'saved_inputs_test.cpp', 'well_formed_test.cpp'),
  dependencies: recording_dep,
)
test('hardening', hardening_tests, timeout: 300)

if meson.get_compiler('cpp').has_header('boost/spirit/home/x3.hpp')
  test('oracle', executable('oracle_tests', 'oracle.cpp', 'oracle_test.cpp', dependencies: recording_dep), timeout: 300)
else
  test('oracle', find_program('sh'), args: ['-c', 'echo "skipped: Boost Spirit X3 is not installed"; exit 77'])
endif
