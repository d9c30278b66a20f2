# Each folder is frozen: see CMakeLists.txt.
foreach name, parts : {
  'events': [perfcore_dep, 'v1/events.cpp'],
  'parser': [perfcore_dep, 'v1/parser.cpp'],
  'kinds': [perfcore_c_dep, 'v1/kinds.cpp'],
  'c_events': [perfcore_c_dep, 'v1/events.c'],
  'c_parser': [perfcore_dep, ['v1/parser.c', 'v1/small_implementation.cpp']],
  'extras': [perfcore_dep, 'v1.1/extras.cpp'],
  'toolkit': [perfcore_dep, 'v1.1/toolkit.cpp'],
  'c_toolkit': [perfcore_c_dep, 'v1.1/toolkit.c'],
  'c_extras': [perfcore_dep, ['v1.1/extras.c', 'v1.1/full_implementation.cpp']],
  'figures': [perfcore_compiled_dep, 'v2/figures.cpp'],
  'incidents': [perfcore_dep, 'v2/incidents.cpp'],
  'c_figures': [perfcore_c_dep, 'v2/figures.c'],
  'console': [perfcore_dep, 'v2/console.cpp'],
  'c_console': [perfcore_dep, ['v2/console.c', 'v2/oops_implementation.cpp']],
  'waits': [perfcore_compiled_dep, 'v2/waits.cpp'],
  'c_waits': [perfcore_c_dep, 'v2/waits.c'],
}
  program = executable('compat_' + name, parts[1], dependencies: parts[0], override_options: 'cpp_std=c++11')
  test('compat_' + name, program)
endforeach

test('compat_tool', find_program('v1/tool'), args: perfcore_tool)
test('compat_tool_1_1', find_program('v1.1/tool'), args: perfcore_tool)
test('compat_tool_2', find_program('v2/tool'), args: perfcore_tool)
test('compat_names_are_used', find_program('names_are_used'), args: perfcore_tool)
