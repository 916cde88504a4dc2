tactica_add_test(json READS_DATA LIBRARIES optional::json)
