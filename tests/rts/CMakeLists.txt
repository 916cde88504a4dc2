tactica_add_test(rts)
