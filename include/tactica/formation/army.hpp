#pragma once

// One order for several formations. It allocates, so call it when an order is given and not every tick.

#include <tactica/formation/formation.hpp>

namespace TACTICA_NAMESPACE::formation {

/// Where several formations are sent, to stand side by side and in lines.
struct ArmyOrder {
    /// The middle of the front; up to 1e9 metres each way.
    glm::vec2 goal = glm::vec2(0);
    /// The way the army faces there, of any length; zero for the way it came.
    glm::vec2 facing = glm::vec2(0);
    /// The most metres that a line of formations takes; 0 to 1e9. At 0 the army is about six times as wide as
    /// it is deep.
    float width = 0;
    /// Optional. A front that the player drew, in place of the three fields above. The formations spread
    /// along it and face its left.
    View<const glm::vec2> stroke{};
    /// Optional; one for each formation. A lower number stands in front of a higher, as melee before ranged.
    View<const int> lines{};
    /// Metres of free ground between formations; 0 to 1e6.
    float gap = 2;
};

/// The order to give each of up to 1,024 `formations`, which keep their layouts. They keep their order from
/// side to side and from front to back as far as they can, so that they do not walk through each other. Of
/// `units` it reads the ids, positions and radii. With a navigator, none is sent to the far side of a wall.
[[nodiscard]] Result<StdVector<Order>> deploy(std::span<const Formation* const> formations,
                                              const Units& units, const ArmyOrder& order,
                                              NavigatorRef navigator = {});

namespace detail {
/// `deploy` for a caller inside the library, whose refusal TACTICA_ON_REFUSAL does not hear.
[[nodiscard]] Result<StdVector<Order>> try_deploy(std::span<const Formation* const> formations,
                                                  const Units& units, const ArmyOrder& order,
                                                  NavigatorRef navigator);
} // namespace detail

} // namespace TACTICA_NAMESPACE::formation

#ifndef TACTICA_COMPILED
#include <tactica/formation/army.ipp>
#endif
