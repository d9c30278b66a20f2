executable('parse_file', 'parse_file.cpp', dependencies: perfcore_dep)
