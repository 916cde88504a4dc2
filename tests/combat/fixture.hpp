#pragma once

#include <tests/combat/soldiers.hpp>
#include <tests/support/helpers.hpp>

#include <initializer_list>

using namespace soldiers;
using combat::Behaviour;
using combat::TargetSelection;
using support::must;
using support::refused_with;
using Ids = std::vector<std::uint64_t>;

/// Adds a copy of `like` at each place; a unit's id is its index.
inline void enlist(Army& army, Soldier like, std::initializer_list<glm::vec2> places) {
    for (const glm::vec2 place : places) {
        like.id = army.size();
        like.position = place;
        army.push_back(like);
    }
}

inline combat::Report decide(const combat::Units& units, const combat::Settings& settings = {},
                             float dt = 0.125f, tactica::NavigatorRef navigator = {}) {
    return must(must(combat::Commander::create(settings)).step(units, dt, navigator));
}

inline combat::Report decide(Army& army, const combat::Settings& settings = {}, float dt = 0.125f,
                             tactica::NavigatorRef navigator = {}) {
    return decide(all_views_of(army), settings, dt, navigator);
}

/// The targets of team 0 after one tick.
inline Ids targets_of(Army& army, const combat::Settings& settings = {}) {
    decide(army, settings);
    Ids targets;
    for (const Soldier& unit : army) {
        if (unit.team == 0) targets.push_back(unit.target);
    }
    return targets;
}

inline bool is_at(glm::vec2 place, glm::vec2 expected, float tolerance = 1e-4f) {
    if (tactica::detail::distance(place, expected) <= tolerance) return true;
    MESSAGE("got ", place.x, ", ", place.y);
    return false;
}
