tactica_add_test(neat)
