#pragma once

// The two players. Once a second they look for companies that have nothing to do, and give each an order.

#include "siege.hpp"

#include <optional>
#include <variant>

namespace siege {

class Captains {
public:
    Result<> give_orders(Siege& game) {
        look_over(game);
        for (Band& band : bands_) {
            if (band.ids.empty()) continue;
            const auto info = game.world.inspect(band.ids[0]);
            if (!info) return info.error();
            // Those that could not get where they were sent try again only now and then.
            if (!std::holds_alternative<rts::Stop>(info->order) ||
                info->activity == rts::Activity::fighting ||
                (info->activity == rts::Activity::blocked && game.ticks % (5 * ticks_a_second) != 0))
                continue;
            const auto order = band.team == attackers ? attack(game, band) : defend(game, band);
            if (!order) continue;
            if (const auto given = game.world.order(band.ids, *order); !given) return given;
        }
        return {};
    }

private:
    /// What is left of a company.
    struct Band {
        std::vector<std::uint64_t> ids{};
        Type type = Type::foot;
        std::uint32_t team = 0;
        glm::vec2 position = glm::vec2(0);
    };

    /// In metres.
    static constexpr float first_advance = 28;
    static constexpr float gate_distance = 35;
    static constexpr float sally_distance = 70;
    static constexpr float alarm_distance = 40;

    void look_over(const Siege& game) {
        bands_.resize(game.companies);
        for (Band& band : bands_) band.ids.clear();
        buildings_.clear();
        for (const Unit& unit : game.units) {
            if (is_building(unit.type)) {
                buildings_.push_back(unit);
                continue;
            }
            Band& band = bands_[unit.company];
            band.ids.push_back(unit.id);
            band.type = unit.type;
            band.team = unit.team;
            band.position += (unit.position - band.position) / static_cast<float>(band.ids.size());
        }
        const auto is_masonry = [](const Unit& unit) { return unit.team == masonry; };
        is_breached_ = std::count_if(game.ruins.begin(), game.ruins.end(), is_masonry) >= game.field.reach ||
                       std::none_of(buildings_.begin(), buildings_.end(), is_masonry);
        has_engines_ = std::any_of(game.units.begin(), game.units.end(),
                                   [](const Unit& unit) { return unit.type == Type::engine; });
    }

    /// Of those things for which `counts` holds; null if none is within `limit`.
    template <class Thing>
    [[nodiscard]] static const Thing* nearest(const std::vector<Thing>& things, glm::vec2 place, float limit,
                                              const auto& counts) {
        const Thing* found = nullptr;
        for (const Thing& thing : things) {
            const float distance = glm::distance(thing.position, place);
            if (distance >= limit || !counts(thing)) continue;
            limit = distance;
            found = &thing;
        }
        return found;
    }

    /// Archers let these go first, or they would stop to fire in the breach and bar it.
    [[nodiscard]] bool has_melee_behind(const Siege& game, const Band& archers) const {
        const auto way_left = [&](const Band& band) {
            return glm::distance(band.position, middle_of(game.field.keep));
        };
        return nearest(bands_, archers.position, alarm_distance, [&](const Band& other) {
                   return !other.ids.empty() && other.team == attackers && other.type == Type::foot &&
                          way_left(other) > way_left(archers);
               }) != nullptr;
    }

    /// The engines batter the nearest building. The others advance to guard them, or hack at the wall
    /// themselves if no engine is left. Once it has enough gaps, all storm the keep.
    [[nodiscard]] std::optional<rts::Order> attack(const Siege& game, const Band& band) const {
        if (is_breached_ && band.type == Type::archer && has_melee_behind(game, band)) return std::nullopt;
        if (is_breached_) return rts::AttackMove{.goal = middle_of(game.field.keep)};
        if (band.type == Type::engine || !has_engines_) {
            const auto any = [](const Unit&) { return true; };
            return rts::Attack{nearest(buildings_, band.position, 1e9f, any)->id};
        }
        if (game.ticks > 0) return std::nullopt;
        const glm::vec2 ahead = glm::normalize(game.field.nearest_in_castle(band.position) - band.position);
        return rts::AttackMove{.goal = band.position + ahead * first_advance, .facing = ahead};
    }

    /// Riders near the gate sally against the engines. The others meet whoever gets inside.
    [[nodiscard]] std::optional<rts::Order> defend(const Siege& game, const Band& band) const {
        const bool sallies = band.type == Type::rider && !is_breached_ &&
                             nearest(buildings_, band.position, gate_distance,
                                     [](const Unit& unit) { return unit.type == Type::gate; }) != nullptr;
        const Band* const enemy =
            nearest(bands_, band.position, sallies ? sally_distance : alarm_distance, [&](const Band& other) {
                if (other.ids.empty() || other.team != attackers) return false;
                return sallies ? other.type == Type::engine
                               : game.field.nearest_in_castle(other.position) == other.position;
            });
        if (enemy == nullptr) return std::nullopt;
        return rts::AttackMove{.goal = enemy->position};
    }

    std::vector<Band> bands_;
    std::vector<Unit> buildings_;
    bool is_breached_ = false;
    bool has_engines_ = false;
};

} // namespace siege
