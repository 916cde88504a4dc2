tactica_add_benchmark(neat)
