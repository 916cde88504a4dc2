tactica_add_example(engine LIBRARIES optional::threads
                    ABOUT "Tactica inside an engine with its own vectors, pool and threads; saved and rolled back.")
