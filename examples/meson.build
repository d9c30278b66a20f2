if fs.exists('slow_calls.cpp')
  slow_calls = executable('slow_calls', 'slow_calls.cpp', dependencies: perfcore_dep)
endif

if fs.exists('c/meson.build')
  subdir('c')
endif
