tactica_add_example(poles ABOUT "NEAT learns to balance two poles on one cart without seeing their speeds."
                    DEMO --blind)
