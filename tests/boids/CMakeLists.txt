tactica_add_test(boids)
