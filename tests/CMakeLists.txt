tactica_find_doctest()

add_library(tactica_test_main OBJECT support/main.cpp support/allocations.cpp)
target_link_libraries(tactica_test_main PUBLIC tactica_development doctest::doctest)
target_compile_definitions(tactica_test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)

# Builds test_NAME; takes SOURCES and LIBRARIES as tactica_add_program does.
function(tactica_add_test name)
    tactica_add_program(test_${name} ${ARGN})
    if(TARGET test_${name})
        target_link_libraries(test_${name} PRIVATE tactica_test_main)
        add_test(NAME ${name} COMMAND test_${name})
    endif()
endfunction()

tactica_add_subfolders()
