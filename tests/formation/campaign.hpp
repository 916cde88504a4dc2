#pragma once

// A small engine for tests of several formations under one Stepper, and of units that stand in their way.

#include "parade.hpp"

namespace parade {

inline const vec2 eastward(1, 0);

/// A wall at x from 50 to 52, with gates of one width that start at each of `ys`, which rise.
[[nodiscard]] inline std::vector<Rect> wall_with_gates(const std::vector<int>& ys, int width) {
    std::vector<Rect> blocks;
    blocks.reserve(ys.size() + 1);
    int from = 0;
    for (const int y : ys) blocks.push_back({{50, std::exchange(from, y + width)}, {52, y}});
    blocks.push_back({{50, from}, {52, 60}});
    return blocks;
}

struct Campaign {
    struct Soldier : Unit {
        std::uint32_t team = 0;
        bool holds_ground = false;
        std::int32_t priority = 0;
    };

    /// Each at the index of its id, unless a test shuffles them.
    std::vector<Soldier> units;
    std::vector<Formation> formations;
    Stepper stepper;
    Field* field = nullptr;
    bool avoids = true;
    /// Whether formations are told who holds their ground.
    bool tells = true;
    float dt = 0.05f;
    float seconds = 0;
    std::function<void()> after_tick;

    explicit Campaign(Field* map = nullptr) : field(map) {}

    /// New units in the layout of `settings`, which join `formation`.
    void enlist(Formation& formation, std::size_t count, vec2 leader, vec2 facing = eastward) {
        for (const Slot& slot : must(lay_out(formation.settings().layout, count, 0.35f))) {
            REQUIRE(formation.add(units.size()));
            place(leader + tactica::detail::rotated(slot.offset, facing));
        }
    }

    /// The reference holds until the next one.
    Formation& raise(std::size_t count, vec2 leader, vec2 facing = eastward, const Settings& settings = {}) {
        enlist(formations.emplace_back(must(Formation::create(settings))), count, leader, facing);
        return formations.back();
    }

    /// Units that nothing moves, a metre apart or a little less.
    void post_line(vec2 from, vec2 to) {
        const float gaps = std::ceil(glm::distance(from, to));
        for (int i = 0; i <= static_cast<int>(gaps); ++i) {
            Soldier& guard = place(glm::mix(from, to, static_cast<float>(i) / gaps));
            guard.holds_ground = true;
            guard.priority = tactica::avoidance::immovable;
        }
    }

    [[nodiscard]] Units views() {
        using tactica::view;
        Units all{.ids = view(units, &Soldier::id),
                  .positions = view(units, &Soldier::position),
                  .radii = view(units, &Soldier::radius),
                  .speeds = view(units, &Soldier::speed),
                  .wanted_velocities = view(units, &Soldier::wanted),
                  .facings = view(units, &Soldier::facing),
                  .teams = view(units, &Soldier::team)};
        if (tells) all.holds_ground = view(units, &Soldier::holds_ground);
        return all;
    }

    [[nodiscard]] tactica::NavigatorRef navigator() const {
        return field != nullptr ? tactica::NavigatorRef(field->finder) : tactica::NavigatorRef();
    }

    void move() {
        using tactica::view;
        if (avoids) {
            crowd_.step({.positions = view(units, &Soldier::position),
                         .velocities = view(units, &Soldier::velocity),
                         .wanted_velocities = view(units, &Soldier::wanted),
                         .radii = view(units, &Soldier::radius),
                         .top_speeds = view(units, &Soldier::top_speed),
                         .priorities = view(units, &Soldier::priority)},
                        dt, field != nullptr ? field->walls : no_walls_);
        }
        for (Soldier& unit : units) unit.position += (avoids ? unit.velocity : unit.wanted) * dt;
        seconds += dt;
    }

    void tick() {
        if (!stepper.step(formations, views(), dt, navigator())) FAIL("the step was refused");
        if (++ticks_ % 7 == 0) {
            for (Formation& each : formations) require_invariants(each);
        }
        move();
        if (after_tick) after_tick();
    }

    void run(float duration) {
        for (const float end = seconds + duration - dt / 2; seconds < end;) tick();
    }

    [[nodiscard]] std::size_t count_in(State state) const {
        const auto is_in_state = [&](const Formation& each) { return each.state() == state; };
        return static_cast<std::size_t>(std::count_if(formations.begin(), formations.end(), is_in_state));
    }

    /// Runs until all stand still, or for `limit` seconds. Returns whether all have arrived.
    bool finish(float limit = 120) {
        const float end = seconds + limit;
        do {
            tick();
        } while (count_in(State::arrived) + count_in(State::blocked) < formations.size() && seconds < end);
        return count_in(State::arrived) == formations.size();
    }

    [[nodiscard]] std::vector<vec2> positions_of(const Formation& formation) const {
        std::vector<vec2> positions;
        positions.reserve(formation.size());
        for (std::size_t i = 0; i < formation.size(); ++i)
            positions.push_back(units[formation.post(i).id].position);
        return positions;
    }

    /// The furthest that a member is from where the layout puts it about the leader.
    [[nodiscard]] float misshape(const Formation& formation) const {
        float worst = 0;
        for (std::size_t i = 0; i < formation.size(); ++i) {
            const Post post = formation.post(i);
            const vec2 slot =
                formation.leader() + tactica::detail::rotated(post.slot.offset, formation.facing());
            worst = std::max(worst, glm::distance(units[post.id].position, slot));
        }
        return worst;
    }

    /// The least distance from a member of `formation` to a unit that is not one.
    [[nodiscard]] float clearance(const Formation& formation) const {
        float least = 1e9f;
        const std::vector<vec2> members = positions_of(formation);
        for (const Soldier& other : units) {
            if (formation.contains(other.id)) continue;
            for (const vec2& member : members) least = std::min(least, glm::distance(member, other.position));
        }
        return least;
    }

    [[nodiscard]] std::size_t count(const std::function<bool(const Soldier&)>& holds) const {
        return static_cast<std::size_t>(std::count_if(units.begin(), units.end(), holds));
    }

    /// Whether nobody wants to move for the next few seconds.
    [[nodiscard]] bool stays_still() {
        for (int i = 0; i < 60; ++i) {
            tick();
            if (count([](const Soldier& each) { return each.wanted != vec2(0); }) != 0) return false;
        }
        return true;
    }

private:
    Soldier& place(vec2 position) {
        units.push_back({{.id = units.size(), .position = position}});
        return units.back();
    }

    tactica::avoidance::Crowd crowd_ = must(tactica::avoidance::Crowd::create({.horizon = 0.5f, .range = 3}));
    tactica::avoidance::Walls no_walls_;
    int ticks_ = 0;
};

} // namespace parade
