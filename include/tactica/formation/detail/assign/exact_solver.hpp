#pragma once

#include <tactica/core/memory.hpp>
#include <tactica/formation/detail/geometry.hpp>

#include <limits>

namespace TACTICA_NAMESPACE::formation::detail {

/// The matching of least squared distance, by column reduction and shortest augmenting paths (Jonker and
/// Volgenant, 1987). It holds only scratch memory.
class ExactSolver {
public:
    void reserve(std::size_t count) {
        units_.reserve(count);
        columns_.reserve(count);
        slot_of_.reserve(count);
    }

    /// The slot of each unit, until the next call.
    std::span<const std::uint32_t> solve(std::span<const glm::vec2> units, std::span<const glm::vec2> slots) {
        // Moving either set changes every matching's cost alike, and centred sets solve sooner.
        const glm::dvec2 unit_mean(mean_of(units));
        const glm::dvec2 slot_mean(mean_of(slots));
        units_.clear();
        columns_.clear();
        for (std::uint32_t i = 0; i < units.size(); ++i) {
            units_.push_back(glm::dvec2(units[i]) - unit_mean);
            columns_.push_back({.place = glm::dvec2(slots[i]) - slot_mean, .slot = i});
        }
        slot_of_.assign(units.size(), nobody);
        reduce_columns();
        for (std::uint32_t unit = 0; unit < units.size(); ++unit) {
            if (slot_of_[unit] == nobody) augment(unit);
        }
        for (const Column& column : columns_) slot_of_[column.unit] = column.slot;
        return slot_of_;
    }

private:
    static constexpr std::uint32_t nobody = (std::numeric_limits<std::uint32_t>::max)();
    static constexpr double unreached = (std::numeric_limits<double>::max)();

    struct Column {
        glm::dvec2 place = glm::dvec2(0);
        double price = unreached;
        double distance = 0;
        std::uint32_t slot = 0;
        std::uint32_t unit = nobody;
        /// The position in `columns_` of the one before it in the chain.
        std::uint32_t reached_from = nobody;
    };

    void reduce_columns() {
        for (Column& column : columns_) {
            std::uint32_t nearest = 0;
            for (std::uint32_t unit = 0; unit < units_.size(); ++unit) {
                const double cost = distance_squared(units_[unit], column.place);
                nearest = cost < column.price ? unit : nearest;
                column.price = (std::min)(column.price, cost);
            }
            if (slot_of_[nearest] != nobody) continue;
            slot_of_[nearest] = column.slot;
            column.unit = nearest;
        }
    }

    /// Shortens the distances of the columns from `first` on by way of a unit, and returns the nearest.
    std::size_t relax(std::uint32_t first, glm::dvec2 unit, double base) noexcept {
        std::size_t nearest = first;
        double least = unreached;
        for (std::size_t i = first; i < columns_.size(); ++i) {
            Column& column = columns_[i];
            const double distance = base + distance_squared(unit, column.place) - column.price;
            column.reached_from = distance < column.distance ? first - 1 : column.reached_from;
            column.distance = (std::min)(column.distance, distance);
            if (column.distance > least) continue;
            if (column.distance < least || column.unit == nobody) nearest = i;
            least = column.distance;
        }
        return nearest;
    }

    /// Gives `start` a slot along the cheapest chain of units that each move on to another. Columns move to
    /// the front as their distances become final.
    void augment(std::uint32_t start) {
        for (Column& column : columns_) column.distance = unreached;
        std::uint32_t last = 0;
        std::swap(columns_[0], columns_[relax(0, units_[start], 0)]);
        for (; columns_[last].unit != nobody; ++last) {
            const Column& column = columns_[last];
            const glm::dvec2 unit = units_[column.unit];
            const double base = column.distance - (distance_squared(unit, column.place) - column.price);
            std::swap(columns_[last + 1], columns_[relax(last + 1, unit, base)]);
        }
        for (Column& column : std::span(columns_).first(last))
            column.price += column.distance - columns_[last].distance;
        for (std::uint32_t at = last; at != nobody; at = columns_[at].reached_from) {
            const std::uint32_t from = columns_[at].reached_from;
            columns_[at].unit = from == nobody ? start : columns_[from].unit;
        }
    }

    StdVector<glm::dvec2> units_;
    StdVector<Column> columns_;
    StdVector<std::uint32_t> slot_of_;
};

} // namespace TACTICA_NAMESPACE::formation::detail
