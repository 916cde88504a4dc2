#pragma once

// Turns the units that hold their ground near a formation into a few boxes. They are sorted into the
// cells of a grid, and each cell gets the tightest rectangle at any of a few angles. Rectangles that continue
// each other are joined, so a straight line of any length becomes one. Only least and greatest values are
// taken within a cell, so the order of the units does not matter.

#include <tactica/formation/detail/together/neighbours.hpp>

#include <array>

namespace TACTICA_NAMESPACE::formation::detail {

/// Up to `most_boxes`. Once it is full, it keeps those nearest a point.
class NearestBoxes {
public:
    explicit NearestBoxes(glm::vec2 point) noexcept : point_(point) {}

    [[nodiscard]] std::span<OrientedBox> all() noexcept { return {items_.data(), count_}; }

    /// Those added so far stay, whatever comes.
    void keep_all() noexcept { kept_ = count_; }

    void add(const OrientedBox& added, std::size_t most = tuning::most_boxes) noexcept {
        if (count_ < most) {
            items_[count_++] = added;
            return;
        }
        OrientedBox* furthest = nullptr;
        float greatest = added.distance_to(point_);
        for (OrientedBox& item : all().subspan(kept_)) {
            if (item.distance_to(point_) <= greatest) continue;
            greatest = item.distance_to(point_);
            furthest = &item;
        }
        if (furthest != nullptr) *furthest = added;
    }

private:
    glm::vec2 point_;
    std::array<OrientedBox, tuning::most_boxes> items_{};
    std::size_t count_ = 0;
    std::size_t kept_ = 0;
};

/// Around the discs of some units, with `margin` to spare. `origin` is near them.
[[nodiscard]] inline OrientedBox box_around(std::span<const FirmUnit> cell, const UnitColumns& units,
                                            glm::vec2 origin, float margin) noexcept {
    const glm::vec2 turn(0.98078528f, 0.19509032f); // An eighth of a right angle.
    std::optional<OrientedBox> best;
    glm::vec2 axis(1, 0);
    for (int i = 0; i < 8; ++i, axis = rotated(axis, turn)) {
        Box box;
        for (const FirmUnit& unit : cell) {
            box.include(Box::around(in_frame(units.positions.at(unit.row) - origin, axis),
                                    clamped(units.radii[unit.row], 0, size_limit) + margin));
        }
        const OrientedBox fitted = OrientedBox::of(box, origin, axis);
        if (!best || fitted.area() < tuning::tighter_fit * best->area()) best = fitted;
    }
    return *best;
}

/// One rectangle around two that touch, if it covers little more than they do.
[[nodiscard]] inline std::optional<OrientedBox> joined(const OrientedBox& a, const OrientedBox& b) noexcept {
    if (!may_overlap(a, b) || overlap_of(a, b) < 0) return std::nullopt;
    std::optional<OrientedBox> best;
    for (const glm::vec2& axis : {a.axis, direction_or(b.centre - a.centre, b.axis)}) {
        Box box;
        for (int i = 0; i < 8; ++i) box.include(in_frame((i < 4 ? a : b).corner(i % 4) - a.centre, axis));
        const OrientedBox both = OrientedBox::of(box, a.centre, axis);
        if (both.area() < (best ? best->area() : tuning::joined_area * (a.area() + b.area()))) best = both;
    }
    return best;
}

/// Adds boxes for the firm units in `box` that are not the formation's own.
inline void add_firm_lines(const FormationData& formation, const Box& box, Neighbours& neighbours,
                           NearestBoxes& lines) {
    const UnitColumns& units = neighbours.units();
    const float cell_size = tuning::firm_cell * formation.unit_width();
    const auto corner_of = [&](std::uint32_t row) {
        const glm::vec2 cells = units.positions.at(row) / cell_size;
        return glm::vec2(std::floor(cells.x), std::floor(cells.y));
    };
    StdVector<FirmUnit>& firm = neighbours.firm_units;
    firm.clear();
    neighbours.for_each_firm_unit(box, [&](std::uint32_t row) {
        const auto bits = [](float cells) {
            constexpr float most = 0x1p30f;
            return static_cast<std::uint64_t>(static_cast<std::int64_t>(clamped(cells, -most, most)) +
                                              (1 << 30));
        };
        const glm::vec2 corner = corner_of(row);
        if (!formation.table.contains(units.ids[row]))
            firm.push_back({bits(corner.x) << 32 | bits(corner.y), row});
        return true;
    });
    std::sort(firm.begin(), firm.end(), [&](const FirmUnit& a, const FirmUnit& b) {
        return std::pair(a.cell, units.ids[a.row]) < std::pair(b.cell, units.ids[b.row]);
    });
    for (std::size_t first = 0, end = 0; first < firm.size(); first = end) {
        while (end < firm.size() && firm[end].cell == firm[first].cell) ++end;
        const OrientedBox cell = box_around(std::span(firm).subspan(first, end - first), units,
                                            units.positions.at(firm[first].row), formation.unit_width() / 2);
        const std::span<OrientedBox> known = lines.all();
        const bool is_joined = std::any_of(known.rbegin(), known.rend(), [&](OrientedBox& line) {
            const std::optional<OrientedBox> both = joined(line, cell);
            if (both) line = *both;
            return both.has_value();
        });
        if (!is_joined) lines.add(cell, tuning::most_firm_boxes);
    }
}

} // namespace TACTICA_NAMESPACE::formation::detail
