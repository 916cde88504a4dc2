tactica_add_benchmark(lander LIBRARIES optional::json)
if(TARGET bench_lander AND TARGET optional::openmp)
    target_link_libraries(bench_lander PRIVATE optional::openmp)
endif()
