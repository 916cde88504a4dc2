// The kernels of a crowd's tick.

#include <tactica/avoidance/detail/kernels/ranking.inl>
#include <tactica/avoidance/detail/kernels/steering.inl>

// This one builds on steering.
#include <tactica/avoidance/detail/kernels/driving.inl>
