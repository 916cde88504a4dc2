tactica_add_benchmark(gravity LIBRARIES optional::odeint)
if(TARGET bench_gravity AND NOT MSVC)
    # A square root that may set errno keeps the compiler from vectorising odeint's loop.
    target_compile_options(bench_gravity PRIVATE -fno-math-errno)
endif()
