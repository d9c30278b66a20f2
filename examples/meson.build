slow_calls = executable('slow_calls', 'slow_calls.cpp', dependencies: perfcore_dep)

subdir('c')
