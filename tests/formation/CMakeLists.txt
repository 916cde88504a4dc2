tactica_add_test(formation)
