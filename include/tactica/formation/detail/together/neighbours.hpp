#pragma once

// Who is near whom in one step. The formations' reaches go into one box tree, and the units that hold their
// ground into another. Each is built when it is first asked, so a step in which nobody looks costs nothing.

#include <tactica/core/detail/spatial/box_tree.hpp>
#include <tactica/core/function_ref.hpp>
#include <tactica/formation/detail/formation_data.hpp>
#include <tactica/formation/detail/memory.hpp>
#include <tactica/formation/detail/terrain.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// One formation's part in one step.
struct Entry {
    FormationData* formation = nullptr;
    CorridorDemand* demand = nullptr;
    Terrain terrain{NavigatorRef()};

    // The step fills in the rest.

    /// Whether any member is present. If not, it is passed over.
    bool is_present = false;
    /// Whether it is steered on the calling thread, and after those that are not.
    bool is_serial = false;
    std::uint32_t team = 0;
    /// Its full speed, and what its slowest member may run at to catch up.
    float speed = 0;
    float catch_up_speed = 0;
};

/// What a step may read for each row, besides the unit columns. Each is empty if the engine does not give it.
struct SideColumns {
    StdVector<std::uint32_t> teams{};
    StdVector<std::uint8_t> holds_ground{};
};

/// A unit that holds its ground, and the cell of a grid that it stands in.
struct FirmUnit {
    std::uint64_t cell = 0;
    std::uint32_t row = 0;
};

/// It holds only scratch memory.
class Neighbours {
public:
    /// For callers to fill.
    StdVector<const Entry*> found;
    StdVector<std::uint32_t> due;
    StdVector<OrientedBox> taken;
    StdVector<FirmUnit> firm_units;

    void reserve_formations(std::size_t count) {
        for (auto* list : {&listed_, &moved_, &due}) list->reserve(count);
        boxes_.reserve(count);
        found.reserve(count);
        taken.reserve(count + tuning::most_boxes);
        formations_.reserve(count, count);
    }

    void reserve_units(std::size_t count) {
        firm_rows_.reserve(count);
        firm_units.reserve(count);
        firm_.reserve(count, count / 4 + 1);
    }

    /// For a caller that keeps its units elsewhere: makes the columns hold just the units that hold their
    /// ground in a box, and returns how many they are.
    using FirmReader = FunctionRef<std::uint32_t(const Box&)>;

    void begin_step(std::span<const Entry> entries, const UnitColumns& units, const SideColumns& sides,
                    const FirmReader& read_firm = {}) {
        read_firm_ = read_firm;
        reserve_formations(entries.size());
        reserve_units(sides.holds_ground.size());
        entries_ = entries;
        units_ = &units;
        sides_ = &sides;
        formations_root_.reset();
        firm_root_.reset();
        moved_.clear();
        searches_left_ = tuning::searches_per_step;
    }

    [[nodiscard]] const UnitColumns& units() const noexcept { return *units_; }

    /// Counts a search for ground or for another gap. Returns false if this step has had its share.
    [[nodiscard]] bool take_search() noexcept {
        if (searches_left_ == 0) return false;
        --searches_left_;
        return true;
    }

    /// Fills `found` with the others that `own` minds and whose reach overlaps `box`, in the array's order.
    void find(const Entry& own, const Box& box) {
        found.clear();
        if (entries_.size() < 2 || !own.formation->settings.minds_others) return;
        const auto consider = [&](std::uint32_t index) {
            const Entry& other = entries_[index];
            if (&other != &own && other.team == own.team && reach_of(index).overlaps(box))
                found.push_back(&other);
        };
        formations_.for_each_overlap(formations_root(), box, [&](const BoxNode& leaf) {
            for (const std::uint32_t index : formations_.items_of(leaf)) {
                if (boxes_[index].overlaps(box)) consider(index);
            }
            return true;
        });
        for (const std::uint32_t index : moved_) {
            if (!boxes_[index].overlaps(box)) consider(index);
        }
        std::sort(found.begin(), found.end());
    }

    /// Call it when a plan has changed a formation's reach during the step.
    void note_moved(const Entry& entry) {
        const auto index = static_cast<std::uint32_t>(&entry - entries_.data());
        if (!formations_root_ || !entry.formation->settings.minds_others) return;
        if (std::find(moved_.begin(), moved_.end(), index) == moved_.end()) moved_.push_back(index);
    }

    /// Calls `visit(row)` for each unit that holds its ground in `box`, until it returns false. Returns
    /// whether it never did. The order follows the array's, so it must not show in a result.
    bool for_each_firm_unit(const Box& box, const auto& visit) {
        for (std::uint32_t row = read_firm_ ? read_firm_(box) : 0; row > 0; --row) {
            if (!visit(row - 1)) return false;
        }
        if (sides_->holds_ground.empty()) return true;
        if (!firm_root_) list_firm_units();
        return firm_rows_.empty() || firm_.for_each_overlap(*firm_root_, box, [&](const BoxNode& leaf) {
            const std::span<const std::uint32_t> rows = firm_.items_of(leaf);
            return std::all_of(rows.begin(), rows.end(),
                               [&](std::uint32_t row) { return !box_of(row).overlaps(box) || visit(row); });
        });
    }

private:
    [[nodiscard]] const Box& reach_of(std::uint32_t index) const noexcept {
        return entries_[index].formation->traffic.outlook.reach;
    }

    [[nodiscard]] Box box_of(std::uint32_t row) const noexcept {
        return Box::around(units_->positions.at(row), clamped(units_->radii[row], 0, size_limit));
    }

    /// The formation that asks is always among them.
    [[nodiscard]] std::uint32_t formations_root() {
        if (formations_root_) return *formations_root_;
        constexpr std::uint32_t leaf_size = 8;
        listed_.clear();
        boxes_.resize(entries_.size());
        for (std::uint32_t index = 0; index < entries_.size(); ++index) {
            const Entry& entry = entries_[index];
            if (!entry.is_present || !entry.formation->settings.minds_others) continue;
            listed_.push_back(index);
            boxes_[index] = reach_of(index);
        }
        formations_.shrink_to({});
        return formations_root_.emplace(formations_.add(listed_, leaf_size, Split::by_position,
                                                        [&](std::uint32_t index) { return boxes_[index]; }));
    }

    void list_firm_units() {
        constexpr std::uint32_t leaf_size = 32;
        firm_rows_.clear();
        for (std::uint32_t row = 0; row < units_->size(); ++row) {
            if (sides_->holds_ground[row] != 0 && units_->skipped[row] == 0 &&
                is_within(units_->positions.at(row), world_limit))
                firm_rows_.push_back(row);
        }
        firm_.shrink_to({});
        firm_root_ = firm_rows_.empty() ? 0
                                        : firm_.add(firm_rows_, leaf_size, Split::by_position,
                                                    [&](std::uint32_t row) { return box_of(row); });
    }

    std::span<const Entry> entries_;
    const UnitColumns* units_ = nullptr;
    const SideColumns* sides_ = nullptr;
    FirmReader read_firm_;
    int searches_left_ = 0;
    BoxTree formations_, firm_;
    std::optional<std::uint32_t> formations_root_, firm_root_;
    StdVector<std::uint32_t> listed_, moved_, firm_rows_;
    StdVector<Box> boxes_; ///< Each reach as the tree has it.
};

} // namespace TACTICA_NAMESPACE::formation::detail
