// The kernels of a flock's tick.

#include <tactica/boids/detail/kernels/flight.inl>
#include <tactica/boids/detail/kernels/spheres.inl>
#include <tactica/boids/detail/kernels/urges.inl>
