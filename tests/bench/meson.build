# Built so that they keep compiling. To measure, compile one with -O2 and an engine of its own.
foreach program : ['parse_file', 'slowest_input']
  executable(program, program + '.cpp', dependencies: perfcore_compiled_dep, cpp_args: '-DCONFIG=full_config')
endforeach
