tactica_add_example(march ABOUT "A company changes layout, turns about, passes a gate and takes losses." TEST --gate 2)
