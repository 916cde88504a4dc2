tactica_add_benchmark(neat BASELINE objects.cpp)
# GCC would follow the link pointers with gather instructions, which made this baseline four times slower.
target_compile_options(bench_neat_baseline PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)
