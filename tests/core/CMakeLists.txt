# Header-only, so that it has the lanes of every instruction set.
tactica_add_test(core HEADER_ONLY)
