#pragma once

// One formation's march across a grid map, judged against the grid itself.

#include "benchmarks/formation/field.hpp"

#include <cstdio>

namespace marches {

struct Tally {
    double marches = 0;
    double arrivals = 0;
    double unit_ticks = 0;
    double marching_ticks = 0;
    double ticks_in_shape = 0;
    double unit_ticks_in_walls = 0;
    double unit_ticks_overlapping = 0;
};

[[nodiscard]] inline float spread_of(const std::vector<glm::vec2>& points) {
    const auto count = static_cast<float>(points.size());
    glm::vec2 mean(0);
    for (const glm::vec2& point : points) mean += point / count;
    float sum = 0;
    for (const glm::vec2& point : points) sum += glm::dot(point - mean, point - mean);
    return std::sqrt(sum / count);
}

class March {
public:
    Field field;

    /// Each unit starts on the cell centre nearest the start on foot that has room for its radius.
    March(const World& world, const bench::Scenario& scenario,
          const std::vector<float>& radii = std::vector<float>(40, radius))
        : field(world), world_(world), scenario_(scenario), finder_(world.mesh) {
        const std::vector<glm::vec2> cells = world.cells_near(scenario.start, 16 * radii.size());
        formation::Formation& company = field.add({});
        for (const float size : radii) {
            const auto cell =
                std::ranges::find_if(cells, [&](glm::vec2 centre) { return has_room(centre, size); });
            if (cell == cells.end()) break;
            field.units.push_back({.id = field.units.size(), .position = *cell, .radius = size});
            company.add(field.units.back().id);
        }
        company.move_to({.goal = scenario.goal});
    }

    [[nodiscard]] const formation::Formation& troop() const { return field.formations[0]; }

    /// Why the place where it ended is wrong, or null.
    [[nodiscard]] const char* fault_at_end() {
        if (glm::distance(troop().leader(), scenario_.goal) > 0.01f) return "the leader is not at the goal";
        std::vector<glm::vec2> slots;
        for (std::size_t i = 0; i < troop().size(); ++i) {
            const glm::vec2 slot = troop().post(i).place;
            for (std::size_t other = 0; other < i; ++other) {
                if (glm::distance(slot, slots[other]) < std::max(0.9f, radius_of(i) + radius_of(other)))
                    return "two slots are too near";
            }
            if (world_.clearance(slot) < radius_of(i) - 0.01f) return "a slot is in a wall";
            slots.push_back(slot);
        }
        const std::vector<glm::vec2> layout = layout_at_goal();
        for (const glm::vec2& slot : layout) {
            if (world_.is_clear(scenario_.goal, slot) && distance_to_nearest(slot, slots) > 0.01f)
                return "a slot that fits was moved";
        }
        float furthest_moved = 0;
        for (const glm::vec2& slot : slots) {
            if (distance_to_nearest(slot, layout) > 0.01f)
                furthest_moved = std::max(furthest_moved, on_foot(finder_, scenario_.goal, slot));
        }
        return has_free_ground_within(furthest_moved, slots) ? "a slot was moved past nearer free ground"
                                                             : nullptr;
    }

    void run(Tally& tally) {
        const bool rests =
            field.run(seconds_allowed(scenario_.optimal_length), [&] { count_faults(tally); }).has_value();
        const char* const fault = rests ? fault_at_end() : "it never rests in its slots";
        if (fault != nullptr)
            std::printf("the march to %g, %g: %s\n", double{scenario_.goal.x}, double{scenario_.goal.y},
                        fault);
        tally.marches += 1;
        tally.arrivals += fault == nullptr ? 1 : 0;
    }

private:
    [[nodiscard]] float radius_of(std::size_t member) const {
        return field.units[troop().post(member).id].radius;
    }

    [[nodiscard]] bool has_room(glm::vec2 centre, float size) {
        const auto touches = [&](const Unit& unit) {
            return glm::distance(unit.position, centre) < unit.radius + size;
        };
        return std::ranges::none_of(field.units, touches) && world_.clearance(centre) >= size &&
               (size == radius || on_foot(finder_, scenario_.start, centre) < out_of_reach);
    }

    /// Ranks of 8 at the goal. With mixed sizes their spacing depends on who stands where.
    [[nodiscard]] std::vector<glm::vec2> layout_at_goal() const {
        if (world_.largest_radius == radius) return ranks_at(scenario_.goal, troop().facing());
        std::vector<std::tuple<float, float, float>> from_front_left;
        for (std::size_t i = 0; i < troop().size(); ++i) {
            const glm::vec2 offset = troop().post(i).slot.offset;
            from_front_left.emplace_back(-offset.x, -offset.y, radius_of(i));
        }
        std::ranges::sort(from_front_left);
        std::vector<float> radii;
        radii.reserve(from_front_left.size());
        for (const auto& [back, right, size] : from_front_left) radii.push_back(size);
        const auto slots = formation::lay_out({}, radii.size(), radii);
        std::vector<glm::vec2> layout;
        for (const formation::Slot& slot : *slots)
            layout.push_back(on_map(slot.offset, scenario_.goal, troop().facing()));
        return layout;
    }

    /// Free ground is a cell that holds the largest unit, with a spacing and its radius clear of every slot.
    [[nodiscard]] bool has_free_ground_within(float walk, const std::vector<glm::vec2>& slots) {
        const float largest = world_.largest_radius;
        const float spacing = std::max(1.0f, 2.5f * largest);
        const auto cells = static_cast<std::size_t>(4 * spacing * spacing) * slots.size();
        return std::ranges::any_of(world_.cells_near(scenario_.goal, cells), [&](glm::vec2 centre) {
            return world_.clearance(centre) >= largest &&
                   distance_to_nearest(centre, slots) >= spacing + largest &&
                   on_foot(finder_, scenario_.goal, centre) < walk - spacing;
        });
    }

    void count_faults(Tally& tally) const {
        for (const Unit& unit : field.units) {
            int touching = -1; // Itself.
            for (const Unit& other : field.units) {
                const glm::vec2 apart = other.position - unit.position;
                const float too_near = 0.75f * (unit.radius + other.radius);
                touching += glm::dot(apart, apart) < too_near * too_near ? 1 : 0;
            }
            tally.unit_ticks_overlapping += touching > 0 ? 1 : 0;
            tally.unit_ticks_in_walls += world_.clearance(unit.position) < unit.radius - 0.01f ? 1 : 0;
            tally.unit_ticks += 1;
        }
        if (field.is_still() && troop().state() == formation::State::arrived) return;
        tally.marching_ticks += 1;
        tally.ticks_in_shape += spread_of(field.positions_of(troop())) <= 1.3f * layout_spread_ ? 1 : 0;
    }

    const World& world_;
    bench::Scenario scenario_;
    tactica::navigation::Pathfinder finder_;
    float layout_spread_ = spread_of(ranks_at(glm::vec2(0), glm::vec2(1, 0)));
};

} // namespace marches
