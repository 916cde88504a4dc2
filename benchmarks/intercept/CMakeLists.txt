tactica_add_benchmark(intercept BASELINE textbook.cpp)
