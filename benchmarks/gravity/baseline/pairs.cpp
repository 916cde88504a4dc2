// Leapfrog over every pair, on one array per axis. The inner loop runs over the bodies that are pulled, so it
// has no sum to reorder and the compiler vectorises it.

#include "benchmarks/gravity/contender.hpp"

#include <cmath>

namespace orbiting {
namespace {

struct AllPairs : Contender {
    static constexpr std::size_t n = star_count;
    static constexpr std::size_t tile = 512;
    /// The spare numbers keep the arrays out of each other's cache sets.
    struct alignas(64) Column : std::array<float, n + 16> {};

    Column x{}, y{}, z{}, vx{}, vy{}, vz{}, strengths{};

    explicit AllPairs(const std::vector<Star>& stars) {
        for (std::size_t i = 0; i < n; ++i) {
            const auto& [p, v, strength] = stars[i];
            x[i] = p.x, y[i] = p.y, z[i] = p.z;
            vx[i] = v.x, vy[i] = v.y, vz[i] = v.z;
            strengths[i] = strength;
        }
    }

    void drift() {
        for (std::size_t i = 0; i < n; ++i) {
            x[i] += vx[i] * (dt / 2);
            y[i] += vy[i] * (dt / 2);
            z[i] += vz[i] * (dt / 2);
        }
    }

    /// A tile of bodies at a time, so that what the inner loop touches stays in the first-level cache.
    void kick(std::size_t first) {
        std::array<float, tile> ax{}, ay{}, az{};
        for (std::size_t j = 0; j < n; ++j) {
            for (std::size_t i = 0; i < tile; ++i) {
                const float dx = x[j] - x[first + i];
                const float dy = y[j] - y[first + i];
                const float dz = z[j] - z[first + i];
                const float squared = dx * dx + dy * dy + dz * dz + softening * softening;
                const float factor = strengths[j] / (squared * std::sqrt(squared));
                ax[i] += dx * factor;
                ay[i] += dy * factor;
                az[i] += dz * factor;
            }
        }
        for (std::size_t i = 0; i < tile; ++i) {
            vx[first + i] += ax[i] * dt;
            vy[first + i] += ay[i] * dt;
            vz[first + i] += az[i] * dt;
        }
    }

    void step() override {
        drift();
        for (std::size_t first = 0; first < n; first += tile) kick(first);
        drift();
    }

    [[nodiscard]] glm::vec3 position(std::size_t i) const override { return {x[i], y[i], z[i]}; }
};

} // namespace

std::unique_ptr<Contender> all_pairs(const std::vector<Star>& stars) {
    return std::make_unique<AllPairs>(stars);
}

} // namespace orbiting
