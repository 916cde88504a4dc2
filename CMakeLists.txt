cmake_minimum_required(VERSION 3.25...4.0)

file(STRINGS include/tactica/core/config.hpp version_lines REGEX "define TACTICA_VERSION_")
string(REGEX MATCHALL "[0-9]+" version_parts "${version_lines}")
list(JOIN version_parts . version)
project(tactica VERSION ${version} DESCRIPTION "Game AI for C++ engines" LANGUAGES CXX)

include(cmake/dependencies.cmake)
tactica_find_glm(glm_target)

add_library(tactica INTERFACE)
add_library(tactica::tactica ALIAS tactica)
target_compile_features(tactica INTERFACE cxx_std_20)
target_include_directories(tactica INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
# A game's own warning flags then pass over these headers, as they do when Tactica is installed.
if(NOT PROJECT_IS_TOP_LEVEL)
    set_target_properties(tactica PROPERTIES SYSTEM ON)
endif()
# A GLM built as a subproject cannot be exported, so the package config finds GLM again.
target_link_libraries(tactica INTERFACE $<BUILD_INTERFACE:${glm_target}>)

add_library(tactica_lockstep INTERFACE)
add_library(tactica::lockstep ALIAS tactica_lockstep)
set_target_properties(tactica_lockstep PROPERTIES EXPORT_NAME lockstep)
target_link_libraries(tactica_lockstep INTERFACE tactica)
target_compile_definitions(tactica_lockstep INTERFACE TACTICA_LOCKSTEP)
include(cmake/lockstep_flags.cmake)
tactica_lockstep_flags(lockstep_flags)
target_compile_options(tactica_lockstep INTERFACE "$<BUILD_INTERFACE:${lockstep_flags}>")

block()
    set(TACTICA_HEADERS ${PROJECT_SOURCE_DIR}/include)
    add_subdirectory(cmake/compiled)
endblock()

# A parent that exports a target linked to Tactica sets TACTICA_INSTALL.
if(PROJECT_IS_TOP_LEVEL OR TACTICA_INSTALL)
    include(cmake/install.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL)
    include(cmake/development.cmake)
endif()
