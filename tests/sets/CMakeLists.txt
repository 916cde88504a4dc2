tactica_add_test(sets)
