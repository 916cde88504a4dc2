tactica_add_test(core)
