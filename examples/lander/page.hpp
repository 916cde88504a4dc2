#pragma once

#include "examples/lander/files.hpp"
#include "examples/lander/world.hpp"

#include <string>

namespace lander {

/// Flies the pilot, prints how each leg went, and writes a page with the flight, the curve and the network.
template <class Vec>
[[nodiscard]] tactica::Result<> show_flight(const Pilot& pilot, const World<Vec>& world,
                                            const std::string& title, const std::string& path);

} // namespace lander
