tactica_add_program(test_mpi LIBRARIES optional::mpi tactica_test_main)
if(NOT TARGET test_mpi OR NOT MPIEXEC_EXECUTABLE)
    return()
endif()

# Lets Open MPI run as root and with more ranks than cores, and keeps it to shared memory and loopback.
set(environment
    OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
    OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
    OMPI_MCA_plm=isolated OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=127.0.0.0/8
    OMPI_MCA_btl_vader_single_copy_mechanism=none OMPI_MCA_mpi_yield_when_idle=1)
foreach(ranks 1 3)
    add_test(NAME mpi_${ranks} COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks} $<TARGET_FILE:test_mpi>)
    set_tests_properties(mpi_${ranks} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 120)
endforeach()
