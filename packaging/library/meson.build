# Static or shared, as the option default_library says.
compiled_definitions = ['-DPERFCORE_COMPILED', '-DPERFCORE_CONFIG=perfcore::full_config']
perfcore_library = library(
  'perfcore',
  'perfcore.cpp',
  dependencies: perfcore_dep,
  cpp_args: compiled_definitions + meson.get_compiler('cpp').get_supported_arguments('-fvisibility-inlines-hidden'),
  version: meson.project_version(),
  install: not subordinate,
)
perfcore_compiled_dep = declare_dependency(
  link_with: perfcore_library,
  dependencies: perfcore_dep,
  compile_args: compiled_definitions,
)
meson.override_dependency('perfcore-compiled', perfcore_compiled_dep)

if not subordinate
  import('pkgconfig').generate(
    perfcore_library,
    name: 'perfcore-compiled',
    filebase: 'perfcore-compiled',
    description: 'perfcore, compiled once with full_config',
    extra_cflags: compiled_definitions,
  )
endif
