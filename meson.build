project(
  'perfcore',
  'cpp',
  version: run_command(
    'sed', '-n', 's/^#define PERFCORE_VERSION_STRING "\\(.*\\)"/\\1/p', 'src/platform.hpp',
    check: true,
  ).stdout().strip(),
  license: 'MIT',
  meson_version: '>=0.63',
  default_options: ['cpp_std=c++17', 'c_std=c11', 'warning_level=3', 'pkgconfig.relocatable=true'],
)

perfcore_dep = declare_dependency(include_directories: include_directories('.'))
meson.override_dependency('perfcore', perfcore_dep)

# Inside another project, perfcore is the header and nothing else unless more is asked for.
subordinate = meson.is_subproject()
doctest_dep = dependency('doctest', version: '>=2.4', required: get_option('tests').disable_auto_if(subordinate))

# The tests run the library, the tool and the examples, so they need them.
with_tests = doctest_dep.found()
with_library = with_tests or get_option('library').disable_auto_if(subordinate).allowed()
with_tool = with_tests or get_option('tool').disable_auto_if(subordinate).allowed()
with_examples = with_tests or get_option('examples').disable_auto_if(subordinate).allowed()

warnings = meson.get_compiler('cpp').get_supported_arguments('-Wconversion', '-Wshadow')
add_project_arguments(warnings, language: 'cpp')
if with_examples
  add_languages('c', native: false)
  add_project_arguments(warnings, language: 'c')
endif

# For the sources of one folder: see cmake/build_by_folder.cmake.
as_one_file = ['unity=on', 'unity_size=64']

if with_library
  subdir('packaging/library')
endif
if with_tool
  subdir('examples/tool')
endif
if with_examples
  subdir('examples')
endif
if with_tests
  subdir('tests')
  subdir('examples/harness')
  subdir('fuzz')
  subdir('tests/hardening')
endif

if not subordinate
  install_headers('perfcore.hpp')
  install_data('LICENSE', install_dir: get_option('datadir') / 'doc/perfcore')
  import('pkgconfig').generate(
    name: 'perfcore',
    description: 'Streaming parser for the text of Linux profilers',
    install_dir: get_option('datadir') / 'pkgconfig',
  )
endif
summary({'library': with_library, 'tool': with_tool, 'examples': with_examples, 'tests': with_tests}, bool_yn: true)
