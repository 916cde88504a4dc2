tactica_add_test(avoidance)
