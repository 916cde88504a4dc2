#pragma once

#include "benchmarks/gravity/contender.hpp"
#include "benchmarks/support/figures.hpp"

#include <tactica/core/random.hpp>
#include <tactica/gravity.hpp>

#include <cstdint>
#include <utility>

namespace orbiting {

inline glm::vec3 random_vector(tactica::Random& random, float size) {
    glm::vec3 v(0);
    for (int axis = 0; axis < 3; ++axis) v[axis] = random.uniform(-size, size);
    return v;
}

inline std::vector<Rock> make_rocks(std::size_t count = body_count) {
    tactica::Random random(1);
    std::vector<Rock> rocks(count);
    for (Rock& rock : rocks) {
        rock.position = random_vector(random, 100);
        rock.velocity = random_vector(random, 3);
    }
    return rocks;
}

inline Masses make_masses() {
    tactica::Random random(2);
    Masses masses{};
    for (auto& mass : masses) {
        mass.centre = random_vector(random, 60);
        mass.strength = random.uniform(500, 1500);
    }
    return masses;
}

class WithTactica : public Contender {
public:
    WithTactica(std::vector<Rock> rocks, const Masses& masses) : rocks_(std::move(rocks)) {
        tactica::gravity::Settings<glm::vec3> settings;
        for (const Mass& mass : masses)
            settings.point_masses.push_back({mass.centre, mass.strength, softening});
        field_.set_settings(settings);
    }

    void step() override {
        field_.step({.positions = tactica::view(rocks_, &Rock::position),
                     .velocities = tactica::view(rocks_, &Rock::velocity)},
                    dt);
    }

    [[nodiscard]] glm::vec3 position(std::size_t i) const override { return rocks_[i].position; }

private:
    std::vector<Rock> rocks_;
    tactica::gravity::Field<glm::vec3> field_ = *tactica::gravity::Field<glm::vec3>::create();
};

inline bool move_alike(Contender& one, Contender& other, std::size_t count) {
    for (int step = 0; step < 20; ++step) {
        one.step();
        other.step();
    }
    for (std::size_t i = 0; i < count; ++i) {
        if (!(tactica::detail::distance(one.position(i), other.position(i)) < 1e-3f)) return false;
    }
    return true;
}

inline void time_steps(benchmark::State& state, Contender& contender, std::size_t count) {
    contender.step();
    for ([[maybe_unused]] const auto iteration : state) contender.step();
    state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(count));
}

inline bench::Body time_tactica(std::size_t count = body_count) {
    return [=](benchmark::State& state) {
        WithTactica contender(make_rocks(count), make_masses());
        time_steps(state, contender, count);
    };
}

} // namespace orbiting
