tactica_add_example(dogfight
    ABOUT "A flock of ships chases a rocket through asteroids and planets' gravity, while a turret leads them."
    TEST --seconds 10)
