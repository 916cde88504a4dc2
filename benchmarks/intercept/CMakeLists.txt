tactica_add_benchmark(intercept BASELINE textbook.cpp)

# intercept.engine_miss needs both engines. `cmake/dev.sh bench` puts Jolt in build/jolt.
find_package(Jolt CONFIG QUIET PATHS ${PROJECT_SOURCE_DIR}/build/jolt NO_DEFAULT_PATH)
if(NOT (TARGET bench_intercept AND TARGET optional::bullet AND Jolt_FOUND))
    message(STATUS "Skipping intercept.engine_miss: it needs Bullet and Jolt")
    return()
endif()

# That library was built without the debugging aids that its package turns on for a Release or Debug build.
get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
list(FILTER definitions EXCLUDE REGEX "JPH_DEBUG_RENDERER|JPH_PROFILE_ENABLED")
set_property(TARGET Jolt::Jolt PROPERTY INTERFACE_COMPILE_DEFINITIONS ${definitions} NDEBUG)

add_library(bench_intercept_jolt STATIC ${PROJECT_SOURCE_DIR}/tests/portability/jolt/jolt_flight.cpp)
target_link_libraries(bench_intercept_jolt PRIVATE tactica_settings tactica::tactica Jolt::Jolt)
target_link_libraries(bench_intercept PRIVATE bench_intercept_jolt optional::bullet)
target_compile_definitions(bench_intercept PRIVATE TACTICA_HAS_ENGINES)
