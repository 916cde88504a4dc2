tactica_add_test(lander)
if(NOT TARGET lander)
    tactica_skip_test(lander_commands "the lander example was not built")
    return()
endif()

set(mpirun "")
if(TARGET optional::mpi AND MPIEXEC_EXECUTABLE)
    set(mpirun ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} 3 ${MPIEXEC_PREFLAGS})
endif()
add_test(NAME lander_commands
         COMMAND ${CMAKE_COMMAND} -DLANDER=$<TARGET_FILE:lander> "-DMPIRUN=${mpirun}"
                 -DWORK=${CMAKE_CURRENT_BINARY_DIR}/work -DSHIPPED=${PROJECT_SOURCE_DIR}/examples/lander
                 -P ${CMAKE_CURRENT_LIST_DIR}/commands.cmake)
set_property(TEST lander_commands PROPERTY ENVIRONMENT ${mpi_environment})
