#pragma once

#include <tactica/core/vector.hpp>
#include <tactica/gravity/bodies.hpp>
#include <tactica/gravity/settings.hpp>

#include <cstddef>
#include <optional>
#include <type_traits>
#include <utility>

namespace TACTICA_NAMESPACE::gravity {

/// The start of a flight to predict. `thrust`, `custom` and `time` mean what they do in Bodies.
template <GlmVector Vec>
struct Launch {
    /// Where it starts, in metres.
    Vec position = Vec(0);
    /// In metres per second.
    Vec velocity = Vec(0);
    /// Metres, 0 or more: the body is a disc or a ball.
    ScalarOf<Vec> radius = 0;
    /// The body's own acceleration, constant over the whole flight.
    Vec thrust = Vec(0);
    /// Optional: a further acceleration, by position, velocity and time.
    CustomField<Vec> custom{};
    /// Seconds: when it starts, for moving sources and `custom`.
    ScalarOf<Vec> time = 0;
    /// From 1 to 65,536: the steps from one point to the next, so that a long flight fits a small buffer.
    int steps_per_point = 1;
};

/// Where a body meets solid ground.
template <GlmVector Vec>
struct Impact {
    /// Whether the ground is that of a planet or of a point mass.
    SourceKind kind = SourceKind::planet;
    /// Into the settings' `planets` or `point_masses`, as `kind` says.
    std::size_t index = 0;
    /// Seconds from the start of the step, or from the launch.
    ScalarOf<Vec> time = 0;
    /// The body's centre as it touches.
    Vec position = Vec(0);
    /// The body's velocity as it touches.
    Vec velocity = Vec(0);
    /// A unit vector out of the ground.
    Vec normal = Vec(0);
    /// The source's own; the body hits at `velocity - ground_velocity`.
    Vec ground_velocity = Vec(0);
};

/// How a predicted flight ends.
template <GlmVector Vec>
struct Prediction {
    /// How many points were written. The first is the launch, and the last is the impact if there is one.
    std::size_t count = 0;
    /// Where it meets the ground, if it does before the points run out.
    std::optional<Impact<Vec>> impact{};
    /// The body at the last point.
    Body<Vec> end{};
    /// Seconds from the launch to the last point.
    ScalarOf<Vec> duration = 0;
    /// Whether some step erred by more than `tolerance`, because `most_substeps` was too few.
    bool is_capped = false;

    /// A prediction unpacks into its first two fields: `auto [count, impact] = prediction;`
    template <std::size_t Index>
    [[nodiscard]] auto& get() noexcept {
        return field<Index>(*this);
    }

    /// The same for a const prediction.
    template <std::size_t Index>
    [[nodiscard]] const auto& get() const noexcept {
        return field<Index>(*this);
    }

private:
    template <std::size_t Index>
    [[nodiscard]] static auto& field(auto& self) noexcept {
        if constexpr (Index == 0)
            return self.count;
        else
            return self.impact;
    }
};

} // namespace TACTICA_NAMESPACE::gravity

/// Lets a Prediction unpack into two names.
template <tactica::GlmVector Vec>
struct std::tuple_size<tactica::gravity::Prediction<Vec>> : std::integral_constant<std::size_t, 2> {};

/// The types of those two: `count` and `impact`.
template <std::size_t Index, tactica::GlmVector Vec>
struct std::tuple_element<Index, tactica::gravity::Prediction<Vec>>
    : std::conditional<Index == 0, std::size_t, std::optional<tactica::gravity::Impact<Vec>>> {};
