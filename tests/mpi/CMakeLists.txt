tactica_add_program(test_mpi LIBRARIES optional::mpi tactica_test_main)
if(NOT TARGET test_mpi OR NOT MPIEXEC_EXECUTABLE)
    return()
endif()

foreach(ranks 1 3)
    add_test(NAME mpi_${ranks} COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks} $<TARGET_FILE:test_mpi>)
    set_tests_properties(mpi_${ranks} PROPERTIES ENVIRONMENT "${mpi_environment}" TIMEOUT 120)
endforeach()
