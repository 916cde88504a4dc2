#include "benchmarks/gravity/workload.hpp"

namespace orbiting {
namespace {

/// The first `attractors` of them have a strength.
std::vector<Star> make_stars(std::size_t count, std::size_t attractors) {
    tactica::Random random(3);
    std::vector<Star> stars;
    for (const Rock& rock : make_rocks(count))
        stars.push_back(
            {rock.position, rock.velocity, stars.size() < attractors ? random.uniform(50, 150) : 0});
    return stars;
}

class Cluster : public Contender {
public:
    explicit Cluster(std::vector<Star> stars) : stars_(std::move(stars)) {}

    void step() override {
        field_.step({.positions = tactica::view(stars_, &Star::position),
                     .velocities = tactica::view(stars_, &Star::velocity),
                     .strengths = tactica::view(stars_, &Star::strength)},
                    dt);
    }

    [[nodiscard]] glm::vec3 position(std::size_t i) const override { return stars_[i].position; }

private:
    std::vector<Star> stars_;
    tactica::gravity::Field<glm::vec3> field_ = *tactica::gravity::Field<glm::vec3>::create(
        {.mutual_softening = softening, .method = tactica::gravity::Method::leapfrog});
};

bench::Body time_cluster(std::size_t count, std::size_t attractors) {
    return [=](benchmark::State& state) {
        Cluster cluster(make_stars(count, attractors));
        time_steps(state, cluster, count * attractors);
    };
}

void time_all_pairs(benchmark::State& state) {
    const std::vector<Star> stars = make_stars(star_count, star_count);
    static const bool agrees = [&] {
        Cluster reference(stars);
        return move_alike(reference, *all_pairs(stars), star_count);
    }();
    if (!bench::require(state, agrees, "the plain loop and Tactica moved the stars differently")) return;
    time_steps(state, *all_pairs(stars), star_count * star_count);
}

const bench::Timed cluster("gravity/mutual/tactica", time_cluster(star_count, star_count));
const bench::Timed plain_loop("gravity/mutual/plain_loop", time_all_pairs);
const bench::Timed grains("gravity/mutual/tactica_10_suns_100000_grains", time_cluster(100'010, 10));

const bench::Ratio mutual("gravity.mutual", "gravity/mutual/plain_loop", "gravity/mutual/tactica");
const bench::Nanoseconds pair_time("gravity.pair_ns", "gravity/mutual/tactica");
const bench::Nanoseconds grain_pair_time("gravity.grain_pair_ns",
                                         "gravity/mutual/tactica_10_suns_100000_grains");

} // namespace
} // namespace orbiting
