project('consumer', 'cpp')

executable('consumer', 'main.cpp', dependencies: dependency('perfcore', version: '>0'))
