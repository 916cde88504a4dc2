#pragma once

// A small engine for the tests: units, a map, avoidance, and what went wrong on the way.

#include "tests/support/helpers.hpp"

#include <tactica/avoidance.hpp>
#include <tactica/formation.hpp>
#include <tactica/formation/detail/invariants.hpp>
#include <tactica/navigation.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace parade {

using namespace tactica::formation;
using glm::vec2;
using support::must;
using support::refused_with;
using tactica::Reach;

struct Unit {
    std::uint64_t id = 0;
    vec2 position = vec2(0);
    float radius = 0.35f;
    float speed = 3;
    vec2 wanted = vec2(0);
    vec2 velocity = vec2(0);
    vec2 facing = vec2(0);
    float top_speed = 3.9f;
};

[[nodiscard]] inline Units views_of(std::vector<Unit>& units) {
    using tactica::view;
    return {.ids = view(units, &Unit::id),
            .positions = view(units, &Unit::position),
            .radii = view(units, &Unit::radius),
            .speeds = view(units, &Unit::speed),
            .wanted_velocities = view(units, &Unit::wanted),
            .facings = view(units, &Unit::facing)};
}

[[nodiscard]] inline bool is_close(vec2 a, vec2 b, float tolerance = 1e-4f) {
    return glm::distance(a, b) <= tolerance;
}

inline void require_invariants(Formation& troop) {
    namespace inner = tactica::formation::detail;
    const tactica::Result<> valid = inner::validate(inner::FormationAccess::data(troop));
    if (!valid) FAIL(std::string(valid.error().message));
}

/// Blocked cells, from `low` up to but not including `high`.
struct Rect {
    glm::ivec2 low;
    glm::ivec2 high;
};

/// 100 by 60 cells.
struct Field {
    tactica::navigation::Mesh mesh;
    tactica::navigation::Pathfinder finder{mesh};
    tactica::avoidance::Walls walls;

    explicit Field(const std::vector<Rect>& blocks) { build(blocks); }
    Field(const Field&) = delete;
    Field& operator=(const Field&) = delete;

    void build(const std::vector<Rect>& blocks) {
        std::vector<std::uint8_t> cells(6000, 1);
        for (const Rect& block : blocks) {
            for (int y = block.low.y; y < block.high.y; ++y) {
                std::fill_n(cells.begin() + y * 100 + block.low.x, block.high.x - block.low.x, 0);
            }
        }
        mesh = must(tactica::navigation::Mesh::from_grid(
            {.width = 100, .height = 60, .walkable = cells, .agent_radius = 0.35f}));
        walls = must(tactica::avoidance::Walls::create(mesh.walls()));
    }
};

/// A wall at x from 40 to 42, with a gate from y = 30 up.
[[nodiscard]] inline std::vector<Rect> gate(int width) {
    return {{{40, 0}, {42, 30}}, {{40, 30 + width}, {42, 60}}};
}

struct Parade {
    Formation troop;
    std::vector<Unit> units;
    Field* field = nullptr;
    /// Stands in for the field's own.
    std::optional<tactica::NavigatorRef> navigator;
    bool avoids = true;
    float dt = 0.05f;
    float seconds = 0;
    /// The least distance between two units so far, as a share of their summed radii.
    float closest = 1e9f;
    int ticks_off_mesh = 0;
    std::function<void()> after_tick;

    /// `count` units that stand in the layout, facing +x, with the leader's place at `leader`.
    Parade(const Settings& settings, std::size_t count, vec2 leader = vec2(0), Field* map = nullptr)
        : troop(must(Formation::create(settings))), field(map) {
        for (const Slot& slot : must(lay_out(settings.layout, count, 0.35f))) enlist(leader + slot.offset);
    }

    Unit& enlist(vec2 position, Role role = Role::any, float importance = 0) {
        units.push_back({.id = next_id_++, .position = position});
        REQUIRE(troop.add(units.back().id, role, importance));
        return units.back();
    }

    [[nodiscard]] Unit& unit(std::uint64_t id) {
        return *std::find_if(units.begin(), units.end(), [&](const Unit& each) { return each.id == id; });
    }

    [[nodiscard]] Post post_of(std::uint64_t id) const {
        std::size_t index = 0;
        while (troop.post(index).id != id) ++index;
        return troop.post(index);
    }

    /// Swap-removes a unit without telling the formation.
    void kill(std::uint64_t id) {
        unit(id) = units.back();
        units.pop_back();
    }

    void tick() {
        using tactica::view;
        const auto own = field != nullptr ? tactica::NavigatorRef(field->finder) : tactica::NavigatorRef();
        if (!troop.step(views_of(units), dt, navigator.value_or(own))) FAIL("the step was refused");
        require_invariants(troop);
        if (avoids) {
            crowd_.step({.positions = view(units, &Unit::position),
                         .velocities = view(units, &Unit::velocity),
                         .wanted_velocities = view(units, &Unit::wanted),
                         .radii = view(units, &Unit::radius),
                         .top_speeds = view(units, &Unit::top_speed)},
                        dt, field != nullptr ? field->walls : no_walls_);
        }
        for (Unit& each : units) {
            if (!avoids) each.velocity = each.wanted;
            each.position += each.velocity * dt;
            if (field != nullptr &&
                !is_close(*field->mesh.nearest_point(each.position), each.position, 0.01f)) {
                ++ticks_off_mesh;
            }
            for (const Unit* other = units.data(); other != &each; ++other) {
                closest = std::min(closest, glm::distance(each.position, other->position) /
                                                (each.radius + other->radius));
            }
        }
        seconds += dt;
        if (after_tick) after_tick();
    }

    void run(float duration) {
        for (const float end = seconds + duration - dt / 2; seconds < end;) tick();
    }

    /// Runs until it has arrived or is blocked, or for `limit` seconds.
    State finish(float limit = 90) {
        const float end = seconds + limit;
        do {
            tick();
        } while (troop.state() != State::arrived && troop.state() != State::blocked && seconds < end);
        return troop.state();
    }

    State march_to(vec2 goal, vec2 facing = vec2(0)) {
        REQUIRE(troop.move_to({goal, facing}));
        return finish();
    }

    /// The furthest that a unit is from where it belongs.
    [[nodiscard]] float disorder() {
        float worst = 0;
        for (std::size_t i = 0; i < troop.size(); ++i) {
            worst = std::max(worst, glm::distance(unit(troop.post(i).id).position, troop.post(i).place));
        }
        return worst;
    }

    /// Whether someone stands in each slot of the layout, as set down at `leader`.
    [[nodiscard]] bool stands_in_layout(vec2 leader, vec2 facing, float tolerance = 0.1f) const {
        const std::vector<Slot> slots = must(lay_out(troop.settings().layout, units.size(), units[0].radius));
        return std::all_of(slots.begin(), slots.end(), [&](const Slot& slot) {
            const vec2 place = leader + facing * slot.offset.x + vec2(-facing.y, facing.x) * slot.offset.y;
            return count([&](const Unit& each) { return is_close(each.position, place, tolerance); }) == 1;
        });
    }

    [[nodiscard]] std::size_t count(const std::function<bool(const Unit&)>& holds) const {
        return static_cast<std::size_t>(std::count_if(units.begin(), units.end(), holds));
    }

    /// Whether nobody wants to move for the next few seconds.
    [[nodiscard]] bool stays_still() {
        for (int i = 0; i < 60; ++i) {
            tick();
            if (count([](const Unit& each) { return each.wanted != vec2(0); }) != 0) return false;
        }
        return true;
    }

private:
    tactica::avoidance::Crowd crowd_ = must(tactica::avoidance::Crowd::create({.horizon = 0.5f, .range = 3}));
    tactica::avoidance::Walls no_walls_;
    std::uint64_t next_id_ = 0;
};

inline void mend_checksum(std::vector<std::byte>& bytes) {
    const std::uint64_t hash = tactica::detail::fnv1a(std::span(bytes).first(bytes.size() - 8));
    for (std::size_t i = 0; i < 8; ++i) bytes[bytes.size() - 8 + i] = static_cast<std::byte>(hash >> (8 * i));
}

[[nodiscard]] inline bool are_outputs_finite(const std::vector<Unit>& units) {
    return std::all_of(units.begin(), units.end(), [](const Unit& unit) {
        return tactica::detail::is_finite(unit.wanted) && tactica::detail::is_finite(unit.facing);
    });
}

/// `count` formations of 20 whose members are dealt in turn from one array, ordered 60 along x.
struct Host {
    std::vector<Unit> units;
    std::vector<Formation> formations;
    Stepper stepper;

    explicit Host(std::size_t count) : formations(count, must(Formation::create())) {
        for (std::uint64_t id = 0; id < 20 * count; ++id) {
            units.push_back(
                {.id = id, .position = vec2(10 + id / count / 5, 5 + id % count * 10 + id / count % 5)});
            formations[id % count].add(id);
        }
        for (std::size_t i = 0; i < count; ++i) formations[i].move_to({.goal = vec2(70, 7 + i * 10)});
    }

    void move() {
        for (Unit& unit : units) unit.position += unit.wanted * 0.05f;
    }
};

} // namespace parade
