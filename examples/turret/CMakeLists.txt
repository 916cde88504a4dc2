tactica_add_example(turret
    ABOUT "Three ways to aim fairly, side by side with their hit rates, and a mortar's two arcs."
    TEST --seconds 10)
