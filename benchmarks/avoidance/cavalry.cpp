// Fifty riders charge through fifty, each side in five ranks of ten. The control applies the same limits
// after a step that does not know of them, as an engine would.

#include "benchmarks/support/figures.hpp"

#include <tactica/avoidance.hpp>
#include <tactica/core/random.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <vector>

namespace cavalry {
namespace {

namespace avoidance = tactica::avoidance;
using glm::vec2;

constexpr float radius = 0.6f;
constexpr float speed = 6;
constexpr float acceleration = 4;
constexpr float turn_rate = 2 * std::numbers::pi_v<float> / 3;
constexpr float dt = 1.0f / 30;
/// The front ranks start this far from the middle, and a charge ends when all are as far beyond it.
constexpr float run_up = 20;
constexpr int most_ticks = 60 * 30;

struct Rider {
    vec2 position = vec2(0);
    vec2 goal = vec2(0);
    vec2 facing = vec2(0);
    vec2 velocity = vec2(0);
    vec2 wanted = vec2(0);
};

[[nodiscard]] std::vector<Rider> line_up(float spacing, std::uint64_t seed) {
    tactica::Random random(seed);
    std::vector<Rider> riders;
    for (const float way : {1.0f, -1.0f}) {
        for (int rank = 0; rank < 5; ++rank) {
            for (int file = 0; file < 10; ++file) {
                vec2 place(-way * (run_up + spacing * static_cast<float>(rank)),
                           spacing * static_cast<float>(file));
                for (int axis = 0; axis < 2; ++axis) place[axis] += random.uniform(-0.1f, 0.1f);
                riders.push_back({place, place + vec2(way * 500, 0), {way, 0}});
            }
        }
    }
    return riders;
}

[[nodiscard]] float angle_between(vec2 from, vec2 to) {
    return std::atan2(from.x * to.y - from.y * to.x, glm::dot(from, to));
}

/// It turns toward the velocity that it was given, and then changes speed with the acceleration that is left.
void limit_afterwards(const Rider& before, Rider& rider) {
    const float was = glm::length(before.velocity);
    const float change = acceleration * dt;
    const float most = std::min(turn_rate * dt, 0.7f * change / std::max(was, 1e-3f));
    const float turn = std::clamp(angle_between(before.facing, rider.velocity), -most, most);
    rider.facing = glm::normalize(before.facing * std::cos(turn) +
                                  vec2(-before.facing.y, before.facing.x) * std::sin(turn));
    const float spare = std::sqrt(change * change - was * was * std::sin(turn) * std::sin(turn));
    const float kept = was * std::cos(turn);
    rider.velocity = rider.facing * std::max(0.0f, std::clamp(glm::dot(rider.velocity, rider.facing),
                                                              kept - spare, kept + spare));
}

[[nodiscard]] bool keeps_limits(const Rider& before, const Rider& rider) {
    return glm::distance(before.velocity, rider.velocity) <= acceleration * dt * 1.001f &&
           std::abs(angle_between(before.facing, rider.facing)) <= turn_rate * dt * 1.001f &&
           glm::distance(rider.velocity, rider.facing * glm::length(rider.velocity)) < 1e-4f;
}

[[nodiscard]] bool overlaps(const Rider& rider, const std::vector<Rider>& riders) {
    return std::any_of(riders.begin(), riders.end(), [&](const Rider& other) {
        return &other != &rider && glm::distance(other.position, rider.position) < 0.75f * 2 * radius;
    });
}

[[nodiscard]] bool step(avoidance::Crowd& crowd, std::vector<Rider>& riders, bool tells_limits) {
    for (Rider& rider : riders) rider.wanted = glm::normalize(rider.goal - rider.position) * speed;
    avoidance::Units units{.positions = tactica::view(riders, &Rider::position),
                           .velocities = tactica::view(riders, &Rider::velocity),
                           .wanted_velocities = tactica::view(riders, &Rider::wanted),
                           .radii = radius,
                           .top_speeds = speed};
    if (tells_limits) {
        units.accelerations = acceleration;
        units.turn_rates = turn_rate;
        units.moves_along_facing = true;
        units.facings = tactica::view(riders, &Rider::facing);
    }
    return crowd.step(units, dt).has_value();
}

struct Charge {
    /// The share of unit-ticks.
    double overlap = 0;
    double seconds = 0;
    bool is_valid = true;
};

[[nodiscard]] Charge charge(std::vector<Rider> riders, bool tells_limits) {
    auto crowd = avoidance::Crowd::create();
    const auto is_through = [](const Rider& rider) {
        return rider.position.x * (rider.goal.x > 0 ? 1.0f : -1.0f) > run_up;
    };
    Charge result{.is_valid = crowd.has_value()};
    int ticks = 0;
    for (; result.is_valid && !std::all_of(riders.begin(), riders.end(), is_through); ++ticks) {
        const std::vector<Rider> before = riders;
        result.is_valid = step(*crowd, riders, tells_limits) && ticks < most_ticks;
        for (std::size_t i = 0; i < riders.size(); ++i) {
            if (!tells_limits) limit_afterwards(before[i], riders[i]);
            result.is_valid = result.is_valid && keeps_limits(before[i], riders[i]);
            riders[i].position += riders[i].velocity * dt;
        }
        for (const Rider& rider : riders) result.overlap += overlaps(rider, riders) ? 1 : 0;
    }
    result.overlap /= std::max(ticks, 1) * static_cast<double>(riders.size());
    result.seconds = ticks * static_cast<double>(dt);
    return result;
}

/// The means over close, usual and open ranks, with two seeds each.
[[nodiscard]] bench::Body measure(bool tells_limits, const char* overlap_id, const char* seconds_id) {
    return [=](benchmark::State& state) {
        for ([[maybe_unused]] const auto iteration : state) {
            Charge mean;
            for (const float spacing : {1.5f, 2.0f, 2.5f}) {
                for (const std::uint64_t seed : {1U, 2U}) {
                    const Charge result = charge(line_up(spacing, seed), tells_limits);
                    if (!bench::require(state, result.is_valid,
                                        "a rider broke a limit, or did not get through"))
                        return;
                    mean.overlap += result.overlap / 6;
                    mean.seconds += result.seconds / 6;
                }
            }
            state.counters[overlap_id] = mean.overlap;
            state.counters[seconds_id] = mean.seconds;
        }
    };
}

const bench::Once inside("avoidance/cavalry/tactica",
                         measure(true, "avoidance.limited_overlap", "avoidance.limited_seconds"));
const bench::Once outside("avoidance/cavalry/outside", measure(false, "avoidance.limited_overlap_outside",
                                                               "avoidance.limited_seconds_outside"));
const bench::Counted overlap("avoidance.limited_overlap", "avoidance/cavalry/tactica");
const bench::Counted seconds("avoidance.limited_seconds", "avoidance/cavalry/tactica");
const bench::Counted control_overlap("avoidance.limited_overlap_outside", "avoidance/cavalry/outside");
const bench::Counted control_seconds("avoidance.limited_seconds_outside", "avoidance/cavalry/outside");

} // namespace
} // namespace cavalry
