tactica_add_example(crowd
    ABOUT "A circle of 250 units swaps sides, two columns meet in a corridor, and cavalry charges through cavalry."
    TEST --units 40)
