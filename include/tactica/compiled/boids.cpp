#include <tactica/compiled/begin.hpp>

#include <tactica/boids/flock.ipp>

TACTICA_DETAIL_FOR_EACH_VECTOR(tactica::boids::Flock);
