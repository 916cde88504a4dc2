tactica_add_example(paths ABOUT "Shortest paths across a town, found again as each building goes up.")
