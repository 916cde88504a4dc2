tactica_add_test(openmp LIBRARIES optional::openmp)
