#pragma once

#include <tactica/core/config.hpp>

namespace TACTICA_NAMESPACE::detour {

/// Tactica's (x, y) is Detour's (x, z). These say which floor is meant, and how far to look for it.
struct Settings {
    /// Detour's y of the floor, in metres; within 1e7 of 0. Of floors above each other, the nearest counts,
    /// though one that is more than a step higher gives way to one beneath.
    float height = 0;
    /// How far above and below `height` the floor is looked for, in metres; above 0, at most 1e5. Ground that
    /// connects to what is found belongs to it too, however high it climbs.
    float height_extent = 4;
    /// How far along x and z to look for ground from a point off the mesh, in metres; above 0, at most 1e5.
    /// Points with none in reach have no nearest point and no path. Larger is slower.
    float search_extent = 4;
};

/// The same settings for an engine whose unit of length is not the metre.
[[nodiscard]] inline Settings scaled(Settings settings, float units_per_metre) noexcept {
    settings.height *= units_per_metre;
    settings.height_extent *= units_per_metre;
    settings.search_extent *= units_per_metre;
    return settings;
}

} // namespace TACTICA_NAMESPACE::detour
