tactica_add_example(flak
    ABOUT "Guns on a planetoid fire through its pull and its moon's at a wing of fighters. Bullet flies the shells."
    TEST --seconds 4
    LIBRARIES optional::bullet)
