tactica_add_example(armies ABOUT "Formations cross, share a gate, deploy as an army and gather at one point." TEST --scene deploy)
