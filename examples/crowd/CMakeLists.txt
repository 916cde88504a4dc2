tactica_add_example(crowd
    ABOUT "A circle of 250 units swaps sides, and two columns meet in a corridor."
    TEST --units 40)
