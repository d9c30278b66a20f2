captures_dir = meson.current_source_dir() / 'captures'

# doctest's main and the common engines, compiled once. What depends on them also gets the path of the captures.
perfcore_test_main = static_library(
  'perfcore_test_main',
  files('support/main.cpp', 'support/engines.cpp'),
  dependencies: [doctest_dep, perfcore_dep],
)
perfcore_test_main_dep = declare_dependency(
  link_with: perfcore_test_main,
  dependencies: [doctest_dep, perfcore_dep],
  compile_args: '-DPERFCORE_CAPTURES_DIR="@0@"'.format(captures_dir),
)

foreach folder : ['unit', 'toolkit', 'c', 'tool', 'compat', 'bench']
  subdir(folder)
endforeach
