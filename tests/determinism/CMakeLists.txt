tactica_add_program(test_determinism TEST determinism LIBRARIES optional::threads)
if(TARGET test_determinism)
    add_test(NAME determinism COMMAND test_determinism)
endif()
