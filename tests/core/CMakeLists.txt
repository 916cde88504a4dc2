# Header-only, so that it has the lanes of every instruction set.
tactica_add_test(core HEADER_ONLY)

add_library(unknown_vector OBJECT EXCLUDE_FROM_ALL refused/unknown_vector.cpp)
target_link_libraries(unknown_vector PRIVATE tactica::tactica)
target_compile_definitions(unknown_vector PRIVATE UNKNOWN_VECTOR TACTICA_NO_DISPATCH)
# Tools that read the compile commands would stop at its error.
set_target_properties(unknown_vector PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
add_test(NAME unknown_vector_is_explained
         COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target unknown_vector --config $<CONFIG>)
# Two builds must not run in one tree at once.
set_tests_properties(unknown_vector_is_explained PROPERTIES RUN_SERIAL ON
                     PASS_REGULAR_EXPRESSION "views do not know this vector type: specialise tactica::VectorTraits")

# A program of its own, since the hook must be alike in every file. Unoptimised and scalar, it compiles quickly.
# The portability build compiled_hook adds the compiled library and the JSON adapter.
tactica_add_test(refusal_hook HEADER_ONLY SOURCES hook/refusal_test.cpp)
target_compile_definitions(test_refusal_hook PRIVATE TACTICA_ON_REFUSAL=hear TACTICA_NO_SIMD)
target_compile_options(test_refusal_hook PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
# Analysing every module once more would slow the lint for little.
set_target_properties(test_refusal_hook PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
