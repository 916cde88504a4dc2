#include <tactica/compiled/begin.hpp>

#include <tactica/rts/saving.ipp>
#include <tactica/rts/world.ipp>
