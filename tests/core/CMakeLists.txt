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
