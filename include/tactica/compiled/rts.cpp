#include <tactica/compiled/begin.hpp>

#include <tactica/rts/world.ipp>
