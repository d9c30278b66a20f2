# Everything but main, so that tests and fuzzers can run a command in their own process.
perfcore_tool_core = static_library(
  'perfcore_tool_core',
  files(
    'call_tree.cpp', 'capture.cpp', 'console.cpp', 'diff_reader.cpp', 'escape.cpp', 'events.cpp', 'fold.cpp',
    'graph_folder.cpp', 'graph_inference.cpp', 'help.cpp', 'input.cpp', 'memory.cpp', 'numbers.cpp', 'options.cpp',
    'report_reader.cpp', 'return_reader.cpp', 'row_cells.cpp', 'run.cpp', 'sample_reader.cpp', 'task_root.cpp',
    'trace_reader.cpp', 'utf16.cpp',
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
