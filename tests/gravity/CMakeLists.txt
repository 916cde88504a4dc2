tactica_add_test(gravity)
