#include <tactica/navigation/mesh.ipp>
#include <tactica/navigation/pathfinder.ipp>
