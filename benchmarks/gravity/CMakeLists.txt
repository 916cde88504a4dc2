tactica_add_benchmark(gravity BASELINE odeint.cpp pairs.cpp LIBRARIES optional::odeint)
