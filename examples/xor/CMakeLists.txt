tactica_add_example(xor ABOUT "NEAT grows the hidden nodes that XOR needs." TEST --dot)
