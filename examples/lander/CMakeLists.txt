tactica_add_example(lander ABOUT "A rocket that has learnt, by NEAT, to land on five planets in turn."
                    LIBRARIES optional::json)
if(NOT TARGET lander)
    return()
endif()

# The shipped pilot is compiled in, so that the example runs from anywhere.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS pilot.json pilot.curve.csv)
file(READ pilot.json genome)
file(READ pilot.curve.csv curve)
file(CONFIGURE OUTPUT shipped_pilot.hpp @ONLY CONTENT [[
#pragma once
inline constexpr const char* shipped_genome = R"pilot(@genome@)pilot";
inline constexpr const char* shipped_curve = R"pilot(@curve@)pilot";
]])
target_include_directories(lander PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

if(TARGET optional::openmp)
    target_link_libraries(lander PRIVATE optional::openmp)
endif()
if(TARGET optional::mpi)
    target_link_libraries(lander PRIVATE optional::mpi)
    target_compile_definitions(lander PRIVATE LANDER_HAS_MPI)
endif()
