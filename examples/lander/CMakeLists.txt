tactica_add_example(lander ABOUT "A rocket that has learnt, by NEAT, to land on five planets in turn."
                    LIBRARIES optional::json)
if(NOT TARGET lander)
    return()
endif()

# The shipped pilots are compiled in, so that the example runs from anywhere.
set(pilots "")
foreach(name pilot pilot_asteroids pilot_3d_asteroids)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${name}.json ${name}.curve.csv)
    file(READ ${name}.json genome)
    file(READ ${name}.curve.csv curve)
    string(APPEND pilots "inline constexpr ShippedText ${name}{R\"pilot(${genome})pilot\", R\"pilot(${curve})pilot\"};\n")
endforeach()
file(CONFIGURE OUTPUT shipped_pilot.hpp @ONLY CONTENT [[
#pragma once
struct ShippedText {
    const char* genome;
    const char* curve;
};
namespace shipped {
@pilots@}
]])
target_include_directories(lander PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

if(TARGET optional::openmp)
    target_link_libraries(lander PRIVATE optional::openmp)
endif()
if(TARGET optional::mpi)
    target_link_libraries(lander PRIVATE optional::mpi)
    target_compile_definitions(lander PRIVATE LANDER_HAS_MPI)
endif()
