# Everything but main, so that tests and fuzzers can run a command in their own process.
perfcore_tool_core = static_library(
  'perfcore_tool_core',
  files(
    'budget.cpp', 'call_tree.cpp', 'capture.cpp', 'check.cpp', 'console.cpp', 'diff.cpp', 'diff_reader.cpp',
    'escape.cpp', 'events.cpp', 'flame.cpp', 'flame_page.cpp', 'fold.cpp', 'function_costs.cpp', 'graph_folder.cpp',
    'graph_inference.cpp', 'help.cpp', 'input.cpp', 'lane.cpp', 'memory.cpp', 'numbers.cpp', 'options.cpp',
    'report_reader.cpp', 'return_reader.cpp', 'row_cells.cpp', 'run.cpp', 'sample_reader.cpp', 'table.cpp',
    'task_root.cpp', 'top.cpp', 'trace.cpp', 'trace_reader.cpp', 'tree.cpp', 'utf16.cpp',
  ),
  dependencies: perfcore_dep,
  override_options: ['cpp_std=c++17'],
)
perfcore_tool_core_dep = declare_dependency(
  link_with: perfcore_tool_core,
  include_directories: include_directories('.'),
  dependencies: perfcore_dep,
)

perfcore_tool = executable(
  'perfcore',
  'main.cpp',
  dependencies: perfcore_tool_core_dep,
  override_options: ['cpp_std=c++17'],
  install: true,
)
install_man('perfcore.1')
