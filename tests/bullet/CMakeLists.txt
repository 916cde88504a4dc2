tactica_add_test(bullet LIBRARIES optional::bullet)
