tactica_add_test(intercept)
