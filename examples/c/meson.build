perfcore_c_dep = declare_dependency(
  link_with: static_library('perfcore_c_implementation', 'implementation.cpp', dependencies: perfcore_dep),
  dependencies: perfcore_dep,
)

if host_machine.system() != 'windows'
  follow_trace = executable('follow_trace', 'follow_trace.c', dependencies: perfcore_c_dep)
endif
