# A game that gets Tactica in each way that Meson has.
project('game', 'cpp', default_options: ['cpp_std=c++20', 'optimization=3'])
add_project_arguments('-march=native', language: 'cpp')

test('control', executable('control', 'main.cpp', dependencies: dependency('tactica', method: 'pkg-config')))

ways = {
    'pkg_config': dependency('tactica-lockstep', version: '>=0.1', method: 'pkg-config', include_type: 'system'),
    'cmake_package': dependency('tactica', method: 'cmake', modules: ['tactica::lockstep']),
    'vendored': import('cmake').subproject('tactica').dependency('tactica_lockstep'),
}
foreach name, tactica : ways
    test(name, executable(name, 'main.cpp', dependencies: tactica, cpp_args: '-DEXPECT_LOCKSTEP'))
endforeach
