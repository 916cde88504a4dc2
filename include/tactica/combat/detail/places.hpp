#pragma once

// Hands out the places round one target. Those that strike, other bodies and walls take up parts of its ring.
// The attackers then choose in turn, whoever is nearest a free place first. That one only gets nearer, so the
// choices hold from tick to tick without being remembered. Each walks round outside those that stand, and
// turns in at its place.

#include <tactica/combat/detail/front.hpp>
#include <tactica/combat/detail/vacancies.hpp>
#include <tactica/combat/detail/ways.hpp>
#include <tactica/core/function_ref.hpp>
#include <tactica/core/memory.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <tuple>

namespace TACTICA_NAMESPACE::combat::detail {

/// A unit that takes places.
struct Attacker {
    Decision* decision;
    std::uint32_t target;
    /// How far it is from having its target in range.
    float gap;
    /// Where it would go with nobody in the way.
    Steering steering;
    bool strikes = false;
    /// Otherwise it only steps aside to a place.
    bool goes_round = false;
    bool has_place = false;
    /// Whether it has left the queue for an enemy to whom the way is free.
    bool fans_out = false;
    /// False while it is still on its way round.
    bool turns_in = true;
    /// Where it is on its target's ring, and its distance from the nearest free place.
    float along = 0;
    float cost = 0;
};

class Places {
public:
    struct Scene {
        const Front& front;
        Ground ground;
        /// Whether the unit with an ordinal is an attacker that is not yet striking, and so takes up no
        /// place.
        FunctionRef<bool(std::uint32_t)> is_on_its_way;
    };

    /// Each unit and each sample of the walls may take up a part of the ring.
    void reserve(std::size_t count) { vacancies_.reserve(count + most_wall_samples); }

    /// The attackers have one target, and none of them strikes. They are reordered.
    void hand_out(std::span<Attacker> attackers, const Scene& scene) {
        const Siege siege = siege_of(attackers, scene.front);
        if (!(siege.radius * longest_ring_radii > siege.ring.length() && siege.radius > least_length)) return;
        vacancies_.reset(siege.ring);
        std::size_t taken = occupy_by_bodies(siege, scene);
        if (!scene.ground.navigator.is_open_ground()) occupy_by_walls(siege, scene.ground);
        const bool packs = attackers[0].goes_round && to_float(taken + attackers.size()) * 2 * siege.radius >=
                                                          crowded_share * siege.ring.length();

        for (Attacker& attacker : attackers) {
            const Fighter& unit = scene.front.fighter(attacker.decision->ordinal);
            attacker.along = siege.ring.along_of(unit.position);
            const std::optional<float> shift = vacancies_.nearest(siege.request(unit, attacker.along, packs));
            attacker.cost = attacker.gap + (shift ? std::abs(*shift) : siege.ring.length());
        }
        std::sort(attackers.begin(), attackers.end(), [](const Attacker& a, const Attacker& b) {
            return std::tuple(a.cost, a.decision->ordinal) < std::tuple(b.cost, b.decision->ordinal);
        });
        for (Attacker& attacker : attackers) {
            const Fighter& unit = scene.front.fighter(attacker.decision->ordinal);
            attacker.has_place = take_place(attacker, unit, siege, packs);
            if (attacker.has_place) {
                ++taken;
            } else if (taken > 0 && attacker.goes_round) {
                const float left_free = (orbit_radii + 2) * unit.radius;
                attacker.steering.distance =
                    lesser(attacker.steering.distance, greater(attacker.gap - left_free, 0.0f));
            }
        }
    }

private:
    /// The ring is that of the attacker who stands closest in.
    struct Siege {
        const Fighter& target;
        Ring ring;
        std::uint32_t team;
        float radius;
        float offset;
        float contact_distance;

        /// How far outside the ring a unit stands.
        [[nodiscard]] float height_of(const Fighter& unit) const noexcept {
            return offset_of(unit, contact_distance) - offset;
        }

        [[nodiscard]] Vacancies::Request request(const Fighter& unit, float along,
                                                 bool packs) const noexcept {
            const float least = ring.width_of(radius, 0);
            const float width = greater(ring.width_of(unit.radius, height_of(unit)), least);
            return {along, width, (width - least) / 2, packs};
        }
    };

    /// From the target's edge to the centre of a unit that has it just in range.
    [[nodiscard]] static float offset_of(const Fighter& unit, float contact_distance) noexcept {
        return unit.reach - contact_distance / 2;
    }

    [[nodiscard]] static Siege siege_of(std::span<const Attacker> attackers, const Front& front) noexcept {
        const Fighter* closest = &front.fighter(attackers[0].decision->ordinal);
        for (const Attacker& attacker : attackers) {
            const Fighter& unit = front.fighter(attacker.decision->ordinal);
            if (unit.reach < closest->reach) closest = &unit;
        }
        const Fighter& target = front.fighter(attackers[0].target);
        const float contact = front.settings.contact_distance;
        const float offset = offset_of(*closest, contact);
        return {target, Ring(target, offset), closest->team, closest->radius, offset, contact};
    }

    /// Returns how many are friends. Buildings count through their walls.
    std::size_t occupy_by_bodies(const Siege& siege, const Scene& scene) {
        const Front& front = scene.front;
        const float outermost = siege.target.radius + siege.offset + (orbit_radii + 1) * siege.radius;
        std::size_t friends = 0;
        const auto add = [&](std::uint32_t ordinal) {
            const Fighter& body = front.fighter(ordinal);
            if (&body == &siege.target || body.footprint != nullptr || scene.is_on_its_way(ordinal))
                return false;
            if (body.team != siege.team && !has_team(body.seen_by, siege.team)) return false;
            const bool is_enemy = is_hostile(front.settings, siege.team, body.team);
            if (occupy_by(body, is_enemy, siege) && !is_enemy) ++friends;
            return false;
        };
        front.forest().any_within(front.groups.everyone(), siege.target.position, outermost, Extent::body,
                                  add);
        return friends;
    }

    /// Nobody walks round past an enemy. A friend that strikes from farther out takes up the place before it.
    bool occupy_by(const Fighter& body, bool is_enemy, const Siege& siege) {
        const float along = siege.ring.along_of(body.position);
        const float height = siege.ring.height_of(body.position, along);
        const float clearance = body.radius + siege.radius;
        if (is_enemy && height < orbit_radii * siege.radius + body.radius) vacancies_.add_barrier(along);
        if (!is_enemy && height >= siege.radius && body.takes_places && is_in_range(body, siege.target)) {
            const float half =
                (siege.ring.width_of(body.radius, height) + siege.ring.width_of(siege.radius, 0)) / 2;
            vacancies_.occupy(along, half, half);
            return true;
        }
        if (height >= clearance) return false;
        const auto [behind, ahead] = siege.ring.distances_to_clear(along, body.position, height, clearance);
        vacancies_.occupy(along, behind, ahead);
        return true;
    }

    void occupy_by_walls(const Siege& siege, const Ground& ground) {
        const auto is_walkable = [&](glm::vec2 point, float tolerance) {
            const std::optional<glm::vec2> nearest = ground.navigator.nearest_point(point);
            return nearest && Ground::is_sound(*nearest) && detail::distance(*nearest, point) <= tolerance;
        };
        const float wanted = std::ceil(siege.ring.length() / siege.radius);
        const auto samples = static_cast<std::size_t>(lesser(wanted, to_float(most_wall_samples)));
        const float spacing = siege.ring.length() / to_float(samples);
        for (std::size_t i = 0; i < samples; ++i) {
            const float along = spacing * to_float(i);
            const Ring::Point point = siege.ring.at(along);
            if (is_walkable(point.position, ground.contact_distance / 2)) continue;
            vacancies_.occupy(along, spacing * wall_overlap, spacing * wall_overlap);
            if (!is_walkable(point.raised(orbit_radii * siege.radius), siege.radius))
                vacancies_.add_barrier(along);
        }
    }

    bool take_place(Attacker& attacker, const Fighter& unit, const Siege& siege, bool packs) {
        const Vacancies::Request request = siege.request(unit, attacker.along, packs);
        const std::optional<float> shift = vacancies_.nearest(request);
        if (!shift || (!attacker.goes_round && std::abs(*shift) > widest_side_step * request.width))
            return false;
        const float half = request.width - request.margin;
        vacancies_.occupy(attacker.along + *shift, half, half);
        attacker.turns_in = std::abs(*shift) < unit.radius;
        if (!attacker.decision->steering.is_given())
            attacker.steering = way_to_place(attacker, unit, siege, *shift, packs);
        return true;
    }

    /// Once it is level with its place it does not stop short, or it would never catch a target that walks
    /// away.
    [[nodiscard]] static Steering way_to_place(const Attacker& attacker, const Fighter& unit,
                                               const Siege& siege, float shift, bool packs) noexcept {
        const float aside = std::abs(shift) - (packs ? aligned_radii : roughly_aligned_radii) * unit.radius;
        if (aside <= 0 && attacker.gap > unit.radius) return attacker.steering;
        const float orbit = (orbit_radii - 1) * unit.radius + siege.radius;
        const float height = lesser(approach_slope * greater(aside, 0.0f), orbit);
        // One that has sunk between two that stand must climb out steeply.
        const bool has_sunk = attacker.gap < height - unit.radius / 4;
        const float ahead =
            has_sunk ? unit.radius / 4 : lesser(orbit_look_ahead * siege.ring.length(), orbit + attacker.gap);
        const Ring::Point point = siege.ring.at(attacker.along + lesser(greater(shift, -ahead), ahead));
        const glm::vec2 offset = point.raised(siege.height_of(unit) + height) - unit.position;
        return {detail::direction_or(offset, attacker.steering.heading),
                aside > 0 ? greater(detail::length(offset), aside) : attacker.steering.distance};
    }

    Vacancies vacancies_;
};

} // namespace TACTICA_NAMESPACE::combat::detail
