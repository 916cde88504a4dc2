#pragma once

// Who goes where, as pure functions. They allocate, so call them when an order is given and not every tick.

#include <tactica/core/memory.hpp>
#include <tactica/core/result.hpp>
#include <tactica/core/view.hpp>
#include <tactica/formation/slot.hpp>

#include <optional>

namespace TACTICA_NAMESPACE::formation {

/// The index in `slots` for each unit. Both are points on the map, and as many of each. `facing` is the
/// formation's, along which Matching::quick measures depth.
[[nodiscard]] Result<StdVector<std::uint32_t>> assign(const View<const glm::vec2>& positions,
                                                      const View<const glm::vec2>& slots,
                                                      Matching matching = Matching::automatic,
                                                      glm::vec2 facing = glm::vec2(1, 0));

/// Splits an army into `count` compact formations whose sizes differ by one at most. Gives each unit's
/// formation, from 0 to `count - 1`.
[[nodiscard]] Result<StdVector<std::uint32_t>> split(const View<const glm::vec2>& positions,
                                                     std::size_t count);

/// Sends each unit to the closest of `centres` that has room, the closest pairs first. `vacancies` says how
/// many each can take. Gives each unit's formation, or nothing if all are full. In practice its time goes
/// with units times centres, which may be up to 2^28. Its memory goes with their sum.
[[nodiscard]] Result<StdVector<std::optional<std::uint32_t>>>
closest_with_room(const View<const glm::vec2>& positions, const View<const glm::vec2>& centres,
                  const View<const int>& vacancies);

namespace detail {
/// `assign` for a caller inside the library, whose refusal TACTICA_ON_REFUSAL does not hear.
[[nodiscard]] Result<StdVector<std::uint32_t>> try_assign(const View<const glm::vec2>& positions,
                                                          const View<const glm::vec2>& slots,
                                                          Matching matching, glm::vec2 facing);
} // namespace detail

} // namespace TACTICA_NAMESPACE::formation

#ifndef TACTICA_COMPILED
#include <tactica/formation/assignment.ipp>
#endif
