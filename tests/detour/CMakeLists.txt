tactica_add_test(detour READS_DATA LIBRARIES optional::detour)
