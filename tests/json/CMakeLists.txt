tactica_add_test(json LIBRARIES optional::json)
