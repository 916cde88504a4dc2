#include <tactica/compiled/begin.hpp>

#include <tactica/navigation/follow.ipp>
#include <tactica/navigation/map.ipp>
#include <tactica/navigation/map_pathfinder.ipp>
#include <tactica/navigation/map_shared_search.ipp>
#include <tactica/navigation/mesh.ipp>
#include <tactica/navigation/pathfinder.ipp>
#include <tactica/navigation/shared_search.ipp>
