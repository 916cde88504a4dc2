tactica_add_example(tournament ABOUT "Every combat policy plays every other, and a learner finds what wins."
                    DEMO --games 60 TEST --units 4 --games 8 LIBRARIES optional::threads)
