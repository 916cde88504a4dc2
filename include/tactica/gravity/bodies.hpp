#pragma once

#include <tactica/core/function_ref.hpp>
#include <tactica/core/vector.hpp>
#include <tactica/core/view.hpp>
#include <tactica/gravity/integrate.hpp>

#include <cstddef>

namespace TACTICA_NAMESPACE::gravity {

/// A field of the user's own: `(position, velocity, time)` gives an acceleration.
template <GlmVector Vec>
using CustomField = Callback<Vec(const Vec&, const Vec&, ScalarOf<Vec>)>;

/// What one tick moves. Each body feels the field, then its thrust, then `custom`, added in that order.
template <GlmVector Vec>
struct Bodies {
    /// Read and written, in metres. Its size is the number of bodies.
    View<Vec> positions{};
    /// Read and written, in metres per second.
    View<Vec> velocities{};
    /// Optional: each body's own acceleration, constant over the step.
    View<const Vec> thrusts{};
    /// Optional: G times each body's mass. The bodies then attract one another. Those whose strength is not
    /// 0, times all bodies, may number 16,777,216 at most.
    View<const ScalarOf<Vec>> strengths{};
    /// Optional. It is called on the executor's threads, and only with finite vectors.
    CustomField<Vec> custom{};
    /// When the step starts, for moving sources and `custom`.
    ScalarOf<Vec> time = 0;
};

/// The bodies that a tick could not move as asked.
struct Report {
    /// Bodies left as they were, because they held a NaN or an infinity or the step would have given them
    /// one.
    std::size_t skipped = 0;
    /// Bodies that moved, but with more error than `tolerance`, because `most_substeps` was too few.
    std::size_t capped = 0;
};

} // namespace TACTICA_NAMESPACE::gravity
