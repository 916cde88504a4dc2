// The same flock on a k-d tree that is rebuilt each step.

#include "benchmarks/boids/bird.hpp"

#include <tactica/boids/settings.hpp>

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <nanoflann.hpp>

#include <algorithm>
#include <cstddef>

namespace flocking {
namespace {

template <class Vec>
class TreeFlock {
public:
    // What nanoflann asks of a point cloud.
    [[nodiscard]] std::size_t kdtree_get_point_count() const { return positions_.size(); }
    [[nodiscard]] float kdtree_get_pt(std::size_t index, std::size_t axis) const {
        return positions_[index][static_cast<int>(axis)];
    }
    bool kdtree_get_bbox(auto& /*box*/) const { return false; }

    void step(std::vector<Bird<Vec>>& birds) {
        positions_.resize(birds.size());
        velocities_.resize(birds.size());
        for (std::size_t i = 0; i < birds.size(); ++i) {
            positions_[i] = birds[i].position;
            velocities_[i] = birds[i].velocity;
        }
        const Tree tree(Vec::length(), *this, nanoflann::KDTreeSingleIndexAdaptorParams(leaf_size));
        for (std::size_t i = 0; i < birds.size(); ++i) {
            Sums sums{.flock = this, .self = i};
            tree.findNeighbors(sums, &positions_[i].x, {});
            Vec velocity = velocities_[i] + acceleration(sums) * dt;
            const float speed = glm::length(velocity);
            velocity *= std::clamp(speed, settings.least_speed, settings.top_speed) / speed;
            birds[i].velocity = velocity;
            birds[i].position += velocity * dt;
        }
    }

private:
    using Tree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, TreeFlock>,
                                                     TreeFlock, Vec::length()>;
    static constexpr tactica::boids::Settings settings{};
    static constexpr float separation = settings.radius * settings.separation_reach;
    /// The fastest of the sizes from 10 to 128.
    static constexpr std::size_t leaf_size = Vec::length() == 2 ? 16 : 48;

    /// A nanoflann result set that sums as it goes, and so neither stores nor sorts the neighbours.
    struct Sums {
        const TreeFlock* flock = nullptr;
        std::size_t self = 0;
        Vec push = Vec(0);
        Vec velocity = Vec(0);
        Vec offset = Vec(0);
        int count = 0;

        // NOLINTBEGIN(readability-identifier-naming): nanoflann's names
        [[nodiscard]] float worstDist() const { return settings.radius * settings.radius; }
        [[nodiscard]] bool full() const { return true; }
        [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(count); }
        void sort() const {}

        bool addPoint(float squared, std::size_t other) {
            if (other == self) return true;
            const Vec to_other = flock->positions_[other] - flock->positions_[self];
            push -= to_other *
                    std::max(separation * separation / std::max(squared, 1e-6f * separation * separation) - 1,
                             0.0f);
            velocity += flock->velocities_[other];
            offset += to_other;
            ++count;
            return true;
        }
        // NOLINTEND(readability-identifier-naming)
    };

    [[nodiscard]] Vec acceleration(const Sums& sums) const {
        if (sums.count == 0) return Vec(0);
        const float share = 1 / static_cast<float>(sums.count);
        const Vec pull = sums.push * (settings.separation_weight / separation) +
                         (sums.velocity * share - velocities_[sums.self]) *
                             (settings.alignment_weight / settings.top_speed) +
                         sums.offset * (share * settings.cohesion_weight / settings.radius);
        return pull * (settings.top_acceleration / std::max(glm::length(pull), 1.0f));
    }

    std::vector<Vec> positions_;
    std::vector<Vec> velocities_;
};

} // namespace

template <class Vec>
std::function<void(std::vector<Bird<Vec>>&)> tree_flock() {
    return [flock = TreeFlock<Vec>()](std::vector<Bird<Vec>>& birds) mutable { flock.step(birds); };
}

template std::function<void(std::vector<Bird<glm::vec2>>&)> tree_flock();
template std::function<void(std::vector<Bird<glm::vec3>>&)> tree_flock();

} // namespace flocking
