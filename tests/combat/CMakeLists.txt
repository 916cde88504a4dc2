tactica_add_test(combat)
