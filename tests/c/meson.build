test(
  'c_interface',
  executable(
    'c_interface_test',
    'interface_test.cpp',
    cpp_args: '-DPERFCORE_COMPILED',
    dependencies: [perfcore_test_main_dep, perfcore_c_dep],
  ),
)
test(
  'c_configuration',
  executable('c_configuration_test', 'configuration_test.cpp', dependencies: perfcore_test_main_dep),
)
