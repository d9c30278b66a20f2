# The fuzz targets without an engine: any compiler builds them, and the tests replay the saved inputs.
fuzz_dir = meson.current_source_dir()
fuzz_folders = {
  'parsers': files(
    'parsers/byte_scan.cpp', 'parsers/c_interface.cpp', 'parsers/native_scan.cpp', 'parsers/word_scan.cpp',
  ),
  'harness': files(
    'harness/agreement.cpp', 'harness/event.cpp', 'harness/invariants.cpp', 'harness/reading.cpp',
    'harness/accounting.cpp', 'harness/one_grammar.cpp', 'harness/well_formed.cpp',
  ),
  'generator': files(
    'generator/call_graph.cpp', 'generator/capture.cpp', 'generator/copies.cpp', 'generator/counters.cpp',
    'generator/damage.cpp', 'generator/folded.cpp', 'generator/ftrace_events.cpp', 'generator/function_graph.cpp',
    'generator/kernel_log.cpp', 'generator/layout_changes.cpp', 'generator/names.cpp', 'generator/perf_diff.cpp',
    'generator/perf_report.cpp', 'generator/perf_script.cpp', 'generator/report_views.cpp', 'generator/round_trip.cpp',
    'generator/spelling.cpp', 'generator/table.cpp', 'generator/trace_layout.cpp',
    'generator/damage_sites.cpp', 'generator/demands.cpp', 'generator/judge.cpp', 'generator/wound.cpp',
  ),
}
fuzz_libraries = []
foreach folder, sources : fuzz_folders
  # Each of the parsers includes the header with another scan.
  options = folder == 'parsers' ? [] : as_one_file
  fuzz_libraries += static_library('perfcore_fuzz_' + folder, sources, dependencies: perfcore_dep, override_options: options)
endforeach
perfcore_fuzz_harness_dep = declare_dependency(
  link_with: fuzz_libraries,
  include_directories: include_directories('.'),
  compile_args: '-DPERFCORE_FUZZ_DIR="@0@"'.format(fuzz_dir),
  dependencies: perfcore_dep,
)

fuzz_replay = executable(
  'fuzz_replay',
  files('replay.cpp', 'targets/c_interface.cpp', 'targets/round_trip.cpp', 'targets/text.cpp', 'targets/tool.cpp',
        'targets/toolkit.cpp', 'targets/lean.cpp'),
  dependencies: [perfcore_fuzz_harness_dep, perfcore_tool_core_dep],
)
test('fuzz_replay', fuzz_replay, args: ['all', 'seeds', 'corpus', 'regressions'], workdir: fuzz_dir, timeout: 300)
test('cases_in_each_configuration', fuzz_replay, args: ['configurations', '../tests/cases'], workdir: fuzz_dir, timeout: 300)
