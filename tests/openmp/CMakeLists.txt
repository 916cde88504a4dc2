tactica_add_test(openmp LIBRARIES optional::openmp)
# LLVM's OpenMP runtime never frees what it allocates for its threads, which LeakSanitizer would report.
set_property(TEST openmp APPEND PROPERTY ENVIRONMENT LSAN_OPTIONS=detect_leaks=0)
