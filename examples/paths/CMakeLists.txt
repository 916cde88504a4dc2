tactica_add_example(paths ABOUT "Two teams cross a town with roads, a swamp and a gate, while buildings go up.")
