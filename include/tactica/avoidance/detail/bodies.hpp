#pragma once

// The crowd's own copy of the units, in the order of the neighbour grid.

#include <tactica/avoidance/settings.hpp>
#include <tactica/avoidance/units.hpp>
#include <tactica/core/detail/columns/gather.hpp>
#include <tactica/core/detail/spatial/neighbour_grid.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/core/simd.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::avoidance::detail {

/// What a unit's neighbours read of it, in half a cache line.
struct Body {
    float x = 0;
    float y = 0;
    float velocity_x = 0;
    float velocity_y = 0;
    float wanted_x = 0;
    float wanted_y = 0;
    float radius = 0;
    /// Scales the wanted velocity to a heading: of length 1 for a unit on its way, shorter for one that
    /// idles.
    float per_pace = 0;

    [[nodiscard]] glm::vec2 position() const noexcept { return {x, y}; }
    [[nodiscard]] glm::vec2 velocity() const noexcept { return {velocity_x, velocity_y}; }
    [[nodiscard]] glm::vec2 wanted() const noexcept { return {wanted_x, wanted_y}; }
};

struct Filter {
    std::uint32_t layers = 0;
    std::uint32_t mask = 0;

    [[nodiscard]] bool avoids(const Filter& other) const noexcept { return (mask & other.layers) != 0; }
};

class Bodies {
public:
    NeighbourGrid<glm::vec2> grid;
    StdVector<Body> bodies;
    StdVector<float> top_speeds;
    StdVector<std::int32_t> priorities;
    /// Empty if the units have no layers or masks.
    StdVector<Filter> filters;
    /// Empty if the units have none.
    StdVector<glm::vec2> goals;
    float largest_radius = 0;
    /// How far units look.
    float reach = 0;
    /// Whether every pair shares the effort equally.
    bool are_equals = true;

    void reserve(std::size_t count) {
        grid.reserve(count);
        bodies.reserve(count);
        top_speeds.reserve(count);
        priorities.reserve(count);
        filters.reserve(count);
        goals.reserve(count);
        for (StdVector<float>& column : columns_) column.reserve(count);
        priorities_.reserve(count);
        layers_.reserve(count);
        masks_.reserve(count);
        skipped_.reserve(count);
    }

    void read(const Units& units, float range) {
        const std::size_t count = units.positions.size();
        // Also when the count has not grown, since a copy has room only for what was last in use.
        reserve(count > bodies.capacity() ? (std::max)(count, bodies.capacity() * 3 / 2) : count);
        gather_columns(units, count);
        largest_radius = screen(count, units.goals.is_given());
        reach = greater(range, 3 * largest_radius);
        grid.build({column(x), column(y)}, count, glm::vec2(reach / 8, reach), skipped_.data());
        sort(units);
    }

    [[nodiscard]] std::size_t size() const noexcept { return bodies.size(); }

    /// Different slots may be set from different threads.
    void set_velocity(std::size_t slot, glm::vec2 velocity) noexcept {
        // Adding 0 clears the sign of a zero, the one thing that lanes beside a unit can change.
        const std::uint32_t index = grid.order()[slot];
        columns_[velocity_x][index] = velocity.x + 0.0f;
        columns_[velocity_y][index] = velocity.y + 0.0f;
    }

    void write(const View<glm::vec2>& velocities) {
        const std::size_t count = skipped_.size();
        detail::scatter(velocities, 0, count, {column(velocity_x), column(velocity_y)},
                        size() < count ? skipped_.data() : nullptr);
    }

private:
    enum Column : std::size_t {
        x,
        y,
        velocity_x,
        velocity_y,
        wanted_x,
        wanted_y,
        radius,
        top_speed,
        goal_x,
        goal_y
    };

    [[nodiscard]] float* column(std::size_t which) noexcept { return columns_[which].data(); }

    void gather_columns(const Units& units, std::size_t count) {
        for (StdVector<float>& values : columns_) values.resize(count);
        detail::gather(units.positions, 0, count, {column(x), column(y)});
        detail::gather(units.velocities, 0, count, {column(velocity_x), column(velocity_y)});
        detail::gather(units.wanted_velocities, 0, count, {column(wanted_x), column(wanted_y)});
        detail::gather(units.radii, 0, count, {column(radius)});
        detail::gather(units.top_speeds, 0, count, {column(top_speed)});
        if (units.goals.is_given()) detail::gather(units.goals, 0, count, {column(goal_x), column(goal_y)});
        if (units.priorities.is_given()) detail::gather(units.priorities, count, priorities_);
        if (units.layers.is_given() || units.masks.is_given()) {
            detail::gather(units.layers, count, layers_, ~std::uint32_t{0});
            detail::gather(units.masks, count, masks_, ~std::uint32_t{0});
        }
    }

    /// Marks the units to skip, clamps the others' numbers, and returns the largest radius.
    [[nodiscard]] float screen(std::size_t count, bool has_goals) {
        skipped_.assign(count, 0);
        for (std::size_t which = x; which <= (has_goals ? goal_y : top_speed); ++which) {
            const bool is_size = which == radius || which == top_speed;
            const bool is_place = which <= y || which >= goal_x;
            screen_column(column(which), is_place ? largest_coordinate : largest_size, is_size);
        }
        float largest = 0;
        for (std::size_t i = 0; i < count; ++i) {
            if (skipped_[i] == 0) largest = greater(largest, columns_[radius][i]);
        }
        return largest;
    }

    /// Works on the bits, where a NaN raises no flag.
    void screen_column(float* values, float limit, bool is_size) noexcept {
        const std::size_t count = skipped_.size();
        const std::uint32_t limit_bits = detail::to_bits(limit);
        const std::uint32_t compared = is_size ? 0xffff'ffff : 0x7fff'ffff;
        std::uint32_t largest = 0;
        for (std::size_t i = 0; i < count; ++i) {
            largest = (std::max)(largest, detail::to_bits(values[i]) & compared);
        }
        if (largest <= limit_bits) return;
        for (std::size_t i = 0; i < count; ++i) {
            if (!detail::is_finite(values[i]) || (is_size && values[i] < 0)) {
                skipped_[i] = 1;
            } else {
                values[i] = std::clamp(values[i], -limit, limit);
            }
        }
    }

    void sort(const Units& units) {
        const std::span<const std::uint32_t> order = grid.order();
        const bool has_priorities = units.priorities.is_given();
        bodies.resize(order.size());
        top_speeds.resize(order.size());
        priorities.resize(order.size());
        filters.resize(units.layers.is_given() || units.masks.is_given() ? order.size() : 0);
        goals.resize(units.goals.is_given() ? order.size() : 0);
        bool are_alike = filters.empty();
        for (std::size_t slot = 0; slot < order.size(); ++slot) {
            const std::uint32_t i = order[slot];
            const float speed = columns_[top_speed][i];
            const std::int32_t priority = has_priorities ? priorities_[i] : 0;
            bodies[slot] = {.x = columns_[x][i],
                            .y = columns_[y][i],
                            .velocity_x = columns_[velocity_x][i],
                            .velocity_y = columns_[velocity_y][i],
                            .wanted_x = columns_[wanted_x][i],
                            .wanted_y = columns_[wanted_y][i],
                            .radius = columns_[radius][i]};
            top_speeds[slot] = speed;
            priorities[slot] = speed > 0 ? priority : immovable;
            are_alike = are_alike && priorities[slot] == priorities[0];
            if (priorities[slot] == immovable) {
                const glm::vec2 velocity = detail::limited(bodies[slot].wanted(), speed);
                bodies[slot].velocity_x = velocity.x;
                bodies[slot].velocity_y = velocity.y;
            }
        }
        are_equals = are_alike && (order.empty() || priorities[0] != immovable);
        for (std::size_t slot = 0; slot < filters.size(); ++slot) {
            filters[slot] = {layers_[order[slot]], masks_[order[slot]]};
        }
        for (std::size_t slot = 0; slot < goals.size(); ++slot) {
            goals[slot] = {columns_[goal_x][order[slot]], columns_[goal_y][order[slot]]};
        }
    }

    // In the engine's order.
    std::array<StdVector<float>, goal_y + 1> columns_;
    StdVector<std::int32_t> priorities_;
    StdVector<std::uint32_t> layers_;
    StdVector<std::uint32_t> masks_;
    StdVector<std::uint8_t> skipped_;
};

} // namespace TACTICA_NAMESPACE::avoidance::detail
