# Everything but main, so that tests and fuzzers can run a command in their own process.
perfcore_tool_core = static_library(
  'perfcore_tool_core',
  files(
    'console.cpp', 'escape.cpp', 'events.cpp', 'help.cpp', 'input.cpp', 'memory.cpp', 'numbers.cpp', 'options.cpp',
    'run.cpp', 'utf16.cpp',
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
