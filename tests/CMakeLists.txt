tactica_find_doctest()

add_library(tactica_test_main OBJECT support/main.cpp support/allocations.cpp)
target_link_libraries(tactica_test_main PUBLIC tactica_settings doctest::doctest)
target_compile_features(tactica_test_main PUBLIC cxx_std_20)
target_compile_definitions(tactica_test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
# As an engine that traps must: Clang otherwise computes quotients ahead of the tests that guard them.
if(CMAKE_CXX_COMPILER_ID MATCHES Clang AND NOT MSVC)
    target_compile_options(tactica_test_main PUBLIC -ffp-exception-behavior=maytrap)
    target_compile_options(tactica_compiled_lockstep PRIVATE -ffp-exception-behavior=maytrap)
endif()

# Builds test_NAME; takes what tactica_add_program does. With READS_DATA, the cases marked ON_REFERENCE_DATA are a
# test of their own, which shows as skipped without that data.
function(tactica_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "READS_DATA" "" "")
    tactica_add_program(test_${name} TEST ${name} ${ARG_UNPARSED_ARGUMENTS})
    if(NOT TARGET test_${name})
        return()
    endif()
    target_link_libraries(test_${name} PRIVATE tactica_test_main)
    if(NOT ARG_READS_DATA)
        add_test(NAME ${name} COMMAND test_${name})
        return()
    endif()
    add_test(NAME ${name} COMMAND test_${name} --test-suite-exclude=reference_data)
    if(IS_DIRECTORY "${TACTICA_DATA}")
        add_test(NAME ${name}_on_reference_data COMMAND test_${name} --test-suite=reference_data)
    else()
        tactica_skip_test(${name}_on_reference_data "TACTICA_DATA does not name a folder")
    endif()
endfunction()

# Lets Open MPI run as root and with more ranks than cores, and keeps it to shared memory and loopback.
# It never frees what it allocates at start-up, which LeakSanitizer would report.
set(mpi_environment
    OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
    OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
    OMPI_MCA_plm=isolated OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=127.0.0.0/8
    OMPI_MCA_btl_vader_single_copy_mechanism=none OMPI_MCA_mpi_yield_when_idle=1 LSAN_OPTIONS=detect_leaks=0)

tactica_add_subfolders()
