tactica_add_example(maze ABOUT "NEAT leaves a deceptive maze by seeking novelty, where seeking the exit fails."
                    TEST --generations 30)
