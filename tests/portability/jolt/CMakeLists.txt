# A game on Jolt and EnTT, with its own GLM in GLM_INCLUDE. ../platforms.cmake builds it.
cmake_minimum_required(VERSION 3.25...4.0)
project(jolt_game LANGUAGES CXX)
enable_testing()
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../..)

add_library(glm::glm INTERFACE IMPORTED)
target_include_directories(glm::glm INTERFACE ${GLM_INCLUDE})
add_subdirectory(${root} tactica)
set_target_properties(tactica PROPERTIES SYSTEM OFF) # so that its warnings show
find_package(Jolt CONFIG REQUIRED)
find_package(EnTT CONFIG REQUIRED)

add_executable(jolt_game main.cpp jolt_flight.cpp)
target_include_directories(jolt_game PRIVATE ${root})
target_compile_options(jolt_game PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror)
target_link_libraries(jolt_game PRIVATE tactica::lockstep Jolt::Jolt EnTT::EnTT)
add_test(NAME jolt_game COMMAND jolt_game)
