# A game that reads Tactica's CMake files through Meson, with flags that would fuse. platforms.cmake runs it.
project('game', 'cpp', default_options: ['cpp_std=c++20', 'optimization=3'])
add_project_arguments('-mfma', language: 'cpp')

installed = dependency('tactica', method: 'cmake', modules: ['tactica::lockstep'])
test('installed', executable('installed', 'main.cpp', dependencies: installed))

vendored = import('cmake').subproject('tactica').dependency('tactica_lockstep')
test('vendored', executable('vendored', 'main.cpp', dependencies: vendored))
