#pragma once

#include <tactica/core/detail/columns/id_map.hpp>
#include <tactica/formation/army.hpp>
#include <tactica/formation/detail/assign/army_lines.hpp>
#include <tactica/formation/detail/assign/same_side.hpp>
#include <tactica/formation/detail/terrain.hpp>

namespace TACTICA_NAMESPACE::formation {
namespace detail {

inline constexpr std::size_t most_deployed = 1024;

[[nodiscard]] inline Result<> validate(std::span<const Formation* const> formations, const Units& units,
                                       const ArmyOrder& order) {
    return Validation()
        .at_most("the number of formations", formations.size(), most_deployed)
        .that(std::find(formations.begin(), formations.end(), nullptr) == formations.end(),
              "no formation may be null")
        .counts("ids", units.ids, most_units)
        .length("positions", units.positions, units.ids.size())
        .length_if_given("radii", units.radii, units.ids.size())
        .passes(validate_point("goal", order.goal, world_limit))
        .finite("facing", order.facing)
        .within("width", order.width, 0, world_limit)
        .length_if_given("lines", order.lines, formations.size())
        .within("gap", order.gap, 0, size_limit)
        .result();
}

/// Nothing if none of its members is among the units. One with a NaN still needs room.
[[nodiscard]] inline std::optional<Company> company_of(const Formation& formation, const Units& units,
                                                       const IdMap& rows) {
    StdVector<glm::vec2> positions;
    StdVector<float> radii;
    for (std::size_t i = 0; i < formation.size(); ++i) {
        const std::uint32_t row = rows.find(formation.post(i).id);
        if (row == IdMap::absent) continue;
        const float radius = units.radii.is_given() ? units.radii.get(row) : 0;
        radii.push_back(detail::is_finite(radius) ? clamped(radius, 0, size_limit) : 0);
        if (const glm::vec2 position = units.positions.get(row); is_within(position, world_limit))
            positions.push_back(position);
    }
    if (radii.empty()) return std::nullopt;
    const Settings& settings = formation.settings();
    const bool has_head = formation.leading_unit() || settings.leader == Leader::random_unit ||
                          settings.leader == Leader::most_important;
    return Company{.footprint = footprint_of(settings.layout, has_head, std::move(radii)),
                   .start = positions.empty() ? formation.leader() : mean_of(positions)};
}

/// Those of the formations that have units.
[[nodiscard]] inline Result<StdVector<Company>> read_companies(std::span<const Formation* const> formations,
                                                               const Units& units, const ArmyOrder& order) {
    IdMap rows;
    rows.reset(units.ids.size());
    for (std::uint32_t row = 0; row < units.ids.size(); ++row) {
        const std::uint64_t id = units.ids.get(row);
        const std::uint32_t other = rows.insert(id, row);
        if (other != IdMap::absent)
            return make_error("units ", other, " and ", row, " both have the id ", id);
    }
    StdVector<Company> companies;
    for (std::uint32_t i = 0; i < formations.size(); ++i) {
        std::optional<Company> company = company_of(*formations[i], units, rows);
        if (!company) continue;
        company->formation = i;
        company->group = order.lines.is_given() ? order.lines.get(i) : 0;
        companies.push_back(*company);
    }
    return companies;
}

/// The direction of the last `reach` metres of the army's way to `goal`.
[[nodiscard]] inline glm::vec2 way_it_comes(std::span<const Company> companies, glm::vec2 goal, float reach,
                                            const Terrain& terrain, glm::vec2 fallback) {
    StdVector<glm::vec2> starts;
    for (const Company& company : companies) starts.push_back(company.start);
    const glm::vec2 middle = mean_of(starts);
    const glm::vec2 straight = direction_or(goal - middle, fallback);
    Path path;
    if (terrain.find_path(terrain.grounded(middle), goal, path) == Reach::absent || path.points.size() == 2)
        return straight;
    const float gone = (std::max)(length_of(path.points) - reach, 0.0f);
    return direction_or(path.points.back() - along_stroke(path.points, gone, straight).offset, straight);
}

} // namespace detail

TACTICA_DETAIL_HEAVY auto detail::try_deploy(std::span<const Formation* const> formations, const Units& units,
                                             const ArmyOrder& order, NavigatorRef navigator)
    -> Result<StdVector<Order>> {
    if (const Result<> valid = detail::validate(formations, units, order); !valid) return valid.error();
    auto stroke = detail::read_points("stroke", order.stroke, most_members);
    if (!stroke) return stroke.error();
    auto companies = detail::read_companies(formations, units, order);
    if (!companies) return companies.error();

    const detail::Terrain terrain(navigator);
    const float width = order.width > 0 ? order.width : detail::natural_width(*companies, order.gap);
    detail::Front front = stroke->empty() ? detail::Front::straight(order.goal, order.facing, width)
                                          : detail::Front::drawn(*std::move(stroke));
    if (front.facing == glm::vec2(0) && !companies->empty()) {
        const glm::vec2 present = formations[companies->front().formation]->facing();
        front.facing = detail::way_it_comes(*companies, front.middle, front.width / 2, terrain, present);
    }
    detail::form_lines(*companies, front, order.gap);

    StdVector<Order> orders(formations.size(), Order{front.middle, front.facing});
    Path path;
    for (const detail::Company& company : *companies) {
        const glm::vec2 goal = company.stand.leader();
        if (!detail::is_within(goal, detail::world_limit)) {
            return make_error("the army must end within ", detail::world_limit,
                              " of the origin on each axis");
        }
        const glm::vec2 anchor = front.is_drawn() ? front.at(company.along, 0).offset : front.middle;
        orders[company.formation] = {
            detail::on_same_side(anchor, goal, company.footprint.width(), terrain, path),
            company.stand.facing};
    }
    return orders;
}

TACTICA_DETAIL_HEAVY Result<StdVector<Order>> deploy(std::span<const Formation* const> formations,
                                                     const Units& units, const ArmyOrder& order,
                                                     NavigatorRef navigator) {
    return detail::try_deploy(formations, units, order, navigator);
}

} // namespace TACTICA_NAMESPACE::formation
