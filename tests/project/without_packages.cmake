# Builds the project in the folder WORK as on a machine that has none of the optional packages. CMake looks for
# each under an empty root, and their headers are hidden behind ones that stop the compiler.

function(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${WORK} OUTPUT_VARIABLE output ERROR_VARIABLE output
                    RESULT_VARIABLE status)
    if(NOT status EQUAL 0)
        message(FATAL_ERROR "${ARGN} failed:\n${output}")
    endif()
    set(output "${output}" PARENT_SCOPE)
endfunction()

file(REMOVE_RECURSE ${WORK})
foreach(header IN ITEMS mpi.h omp.h nlohmann/json.hpp DetourNavMeshQuery.h btBulletDynamicsCommon.h)
    file(WRITE ${WORK}/hidden/${header} "#error this package is missing\n")
endforeach()
set(configure ${CMAKE_COMMAND} -S ${SOURCE} -B . -G ${GENERATOR} -DCMAKE_CXX_COMPILER=${COMPILER}
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_UNITY_BUILD=ON -DTACTICA_TESTS=ON -DTACTICA_EXAMPLES=ON -DTACTICA_HEADER_ONLY=ON
    -DCMAKE_CXX_FLAGS=-I${WORK}/hidden -DCMAKE_FIND_ROOT_PATH=${WORK}/empty -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY
    -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY -DMPI_SKIP_COMPILER_WRAPPER=ON -DMPI_SKIP_GUESSING=ON
    -DTACTICA_GLM_INCLUDE=${GLM_INCLUDE})

# A missing header shows in the preprocessor, so every file is taken only that far.
run(${configure} -DCMAKE_CXX_FLAGS_RELEASE=-E -DCMAKE_CXX_LINKER_LAUNCHER=true)
run(${CMAKE_COMMAND} --build . --target all doc_snippets)
set(skipped json detour bullet mpi openmp example_flak example_lander doc_snippets_json navigation_on_reference_data)
list(JOIN skipped | names)
run(${CMAKE_CTEST_COMMAND} -R "^(${names})$")
foreach(name IN LISTS skipped)
    if(NOT output MATCHES " ${name} \\(Skipped\\)")
        message(FATAL_ERROR "${name} should show as skipped:\n${output}")
    endif()
endforeach()

# The lander has other code without MPI and OpenMP, so it is built in full. This is the demo's machine.
if(JSON_INCLUDE)
    file(REMOVE ${WORK}/hidden/nlohmann/json.hpp)
    run(${configure} -DCMAKE_CXX_FLAGS_RELEASE=-DTACTICA_NO_DISPATCH -DCMAKE_CXX_LINKER_LAUNCHER=
        -DTACTICA_json_INCLUDE=${JSON_INCLUDE})
    run(${CMAKE_COMMAND} --build . --target lander)
    run(${WORK}/bin/lander --out lander.html)
endif()
file(REMOVE_RECURSE ${WORK})
