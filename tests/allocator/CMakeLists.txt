# Header-only, since TACTICA_ALLOCATOR must be alike in every file. Kernels do not allocate, so plain ones serve.
tactica_add_test(allocator HEADER_ONLY)
if(TARGET test_allocator)
    target_compile_definitions(test_allocator PRIVATE TACTICA_NO_SIMD)
    # Unoptimised, it compiles quickly and no call of new is left out.
    target_compile_options(test_allocator PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
endif()
