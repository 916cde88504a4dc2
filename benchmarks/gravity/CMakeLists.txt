tactica_add_benchmark(gravity BASELINE odeint.cpp LIBRARIES optional::odeint)
