tactica_add_test(detour LIBRARIES optional::detour)
