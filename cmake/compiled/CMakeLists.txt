# tactica::compiled and tactica::compiled_lockstep: the heavy parts, built once from TACTICA_HEADERS. They are built
# in the game's own tree, also when Tactica is installed, so that they get its runtime library and iterator checks.

# MSVC refuses to optimise beside a Debug build's run-time checks. These changes last only for this folder.
if(MSVC)
    foreach(flags IN ITEMS CMAKE_CXX_FLAGS CMAKE_CXX_FLAGS_DEBUG)
        string(REGEX REPLACE "[-/](RTC[1csu]+|Od|Ob0)" "" ${flags} "${${flags}}")
    endforeach()
    set(CMAKE_MSVC_RUNTIME_CHECKS "")
    set(options /O2 /Ob2 /bigobj)
else()
    # Tracking variables through optimised kernels would double the build's time.
    set(options $<$<NOT:$<CONFIG:Release>>:-O2> $<$<CONFIG:Debug,RelWithDebInfo>:-g1>)
endif()

file(GLOB sources ${TACTICA_HEADERS}/tactica/compiled/*.cpp)
foreach(pair IN ITEMS "compiled;tactica" "compiled_lockstep;lockstep")
    list(POP_FRONT pair name headers)
    add_library(tactica_${name} STATIC EXCLUDE_FROM_ALL ${sources})
    add_library(tactica::${name} ALIAS tactica_${name})
    target_link_libraries(tactica_${name} PUBLIC tactica::${headers})
    target_compile_definitions(tactica_${name} PUBLIC TACTICA_COMPILED)
    target_compile_options(tactica_${name} PRIVATE ${options})
    set_target_properties(tactica_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF CXX_SCAN_FOR_MODULES OFF)
endforeach()
