# Where iconv is not part of the C library.
iconv_dep = meson.get_compiler('cpp').find_library('iconv', required: false)

# Everything but main, so that tests and fuzzers can run a command in their own process.
tool_folders = {
  'io': files(
    'io/console.cpp', 'io/escape.cpp', 'io/memory.cpp', 'io/numbers.cpp', 'io/utf16.cpp',
  ),
  'model': files(
    'model/budget.cpp', 'model/call_tree.cpp', 'model/capture.cpp', 'model/cost_pairs.cpp', 'model/counters.cpp',
    'model/budget_absence.cpp', 'model/budget_calls.cpp', 'model/budget_counters.cpp', 'model/budget_figure.cpp',
    'model/budget_growth.cpp', 'model/budget_hint.cpp', 'model/budget_noise.cpp', 'model/budget_run.cpp',
    'model/findings.cpp', 'model/function_costs.cpp', 'model/name_filter.cpp', 'model/quantity.cpp',
    'model/bounds.cpp', 'model/short_name.cpp', 'model/stack_filter.cpp', 'model/stack_shape.cpp', 'model/stack_sums.cpp',
  ),
  'readers': files(
    'readers/incident_reader.cpp',
    'readers/call_counter.cpp', 'readers/call_table_reader.cpp', 'readers/capture_builder.cpp',
    'readers/capture_draft.cpp', 'readers/counter_reader.cpp', 'readers/diff_reader.cpp', 'readers/event_chooser.cpp',
    'readers/graph_folder.cpp', 'readers/graph_inference.cpp', 'readers/graph_totals.cpp',
    'readers/initcall_reader.cpp', 'readers/input.cpp', 'readers/read_capture.cpp', 'readers/recent_text.cpp',
    'readers/damage_finder.cpp', 'readers/read_runs.cpp', 'readers/run_seams.cpp',
    'readers/report_gaps.cpp', 'readers/report_names.cpp',
    'readers/record_filter.cpp', 'readers/report_reader.cpp', 'readers/return_reader.cpp', 'readers/row_cells.cpp',
    'readers/sample_reader.cpp', 'readers/trace_reader.cpp', 'readers/wait_reader.cpp', 'readers/wait_source.cpp',
  ),
  'render': files(
    'render/call_layout.cpp', 'render/call_printer.cpp', 'render/flame_page.cpp', 'render/graph_printer.cpp',
    'render/log_printer.cpp', 'render/pprof_profile.cpp', 'render/sample_printer.cpp', 'render/sum_printer.cpp',
    'render/table.cpp', 'render/table_printer.cpp', 'render/timeline_file.cpp',
  ),
  'commands': files(
    'commands/calls.cpp', 'commands/check.cpp', 'commands/diff.cpp', 'commands/events.cpp', 'commands/flame.cpp',
    'commands/check_incidents.cpp', 'commands/check_output.cpp', 'commands/check_report.cpp',
    'commands/dumps.cpp',
    'commands/fold.cpp', 'commands/peek.cpp', 'commands/pprof.cpp', 'commands/restore.cpp', 'commands/top.cpp',
    'commands/trace.cpp', 'commands/tree.cpp',
  ),
  'cli': files(
    'cli/arguments.cpp', 'cli/help.cpp', 'cli/run.cpp',
  ),
}
tool_libraries = []
foreach folder, sources : tool_folders
  tool_libraries += static_library(
    'perfcore_tool_' + folder,
    sources,
    dependencies: [perfcore_dep, iconv_dep],
    override_options: ['cpp_std=c++17'] + as_one_file,
  )
endforeach
perfcore_tool_core_dep = declare_dependency(
  link_with: tool_libraries,
  include_directories: include_directories('.'),
  dependencies: [perfcore_dep, iconv_dep],
)

perfcore_tool = executable(
  'perfcore',
  'cli/main.cpp',
  dependencies: perfcore_tool_core_dep,
  override_options: ['cpp_std=c++17'],
  install: true,
)
install_man('perfcore.1')
