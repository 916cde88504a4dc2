#pragma once

// Navigation meshes and shortest paths over them. See docs/navigation.md.

#include <tactica/navigation/follow.hpp>
#include <tactica/navigation/map.hpp>
#include <tactica/navigation/map_pathfinder.hpp>
#include <tactica/navigation/map_shared_search.hpp>
#include <tactica/navigation/mesh.hpp>
#include <tactica/navigation/pathfinder.hpp>
#include <tactica/navigation/shared_search.hpp>
#include <tactica/navigation/sources.hpp>
