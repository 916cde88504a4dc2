#pragma once

#include <tactica/core/detail/archive/fields.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/formation/detail/geometry.hpp>

#include <array>
#include <optional>
#include <utility>

namespace TACTICA_NAMESPACE::formation {

/// The units that a player may select, on the ground or on the screen. Those with a NaN or an infinity are
/// passed over.
struct Candidates {
    /// The ids that the selection will hold.
    View<const std::uint64_t> ids{};
    /// The units' centres, in the same coordinates as the pick.
    View<const glm::vec2> positions{};
    /// Optional. A unit is picked by any part of its disc.
    View<const float> radii{};
};

/// What a pick does to the units already selected.
enum class Pick : std::uint8_t {
    replace, ///< They are no longer selected, as with a plain click.
    add,     ///< They stay selected, as with a shift-click.
};

/// What one player has selected, with their groups and control groups. It handles no input.
class Selection {
public:
    /// Control groups are numbered from 0 to one below this.
    static constexpr int control_group_count = 64;

    /// The selected ids, in rising order.
    [[nodiscard]] std::span<const std::uint64_t> ids() const noexcept { return selected_; }

    /// Whether this unit is selected.
    [[nodiscard]] bool contains(std::uint64_t id) const noexcept {
        return std::binary_search(selected_.begin(), selected_.end(), id);
    }

    /// Selects nobody. Groups and control groups stay.
    void clear() noexcept { selected_.clear(); }

    /// Selects these ids, and all that `group` has linked to them.
    void select(std::span<const std::uint64_t> units, Pick pick = Pick::replace);

    /// Of the units whose discs come within `tolerance` of `point`, picks the one with the nearest centre, or
    /// the least id on a tie. A miss picks nothing.
    Result<> pick_point(const Candidates& candidates, glm::vec2 point, Pick pick = Pick::replace,
                        float tolerance = 0);

    /// The rectangle along the axes that was dragged between any two opposite corners.
    Result<> pick_rectangle(const Candidates& candidates, glm::vec2 from, glm::vec2 to,
                            Pick pick = Pick::replace) {
        return pick_quad(candidates, {from, glm::vec2(from.x, to.y), to, glm::vec2(to.x, from.y)}, pick);
    }

    /// A convex quad, such as a screen rectangle cast onto the ground, with its corners in any order.
    Result<> pick_quad(const Candidates& candidates, const std::array<glm::vec2, 4>& corners,
                       Pick pick = Pick::replace);

    /// Links the selected units, so that picking one of them picks all.
    void group();

    /// Undoes the links of the selected units.
    void ungroup();

    /// Makes the selection a control group, or adds it to one. A unit may be in several.
    Result<> store(int number, Pick pick = Pick::replace);

    /// Selects a control group.
    Result<> recall(int number, Pick pick = Pick::replace);

    /// Takes a unit that has died out of the selection and every group.
    void forget(std::uint64_t id);

    /// As `forget` for each of `units`, in one pass however many there are.
    void forget_each(std::span<const std::uint64_t> units);

    /// Replaces `bytes` with the selection, the groups and the control groups.
    void save(StdVector<std::byte>& bytes) const;

    /// The selection that was saved. Bytes that are corrupt, truncated or of a later version are refused.
    [[nodiscard]] static Result<Selection> load(std::span<const std::byte> bytes);

private:
    friend struct tactica::detail::Fields<Selection>;

    using Ids = StdVector<std::uint64_t>;

    [[nodiscard]] static Result<> validate(int number, Pick pick) {
        return detail::Validation()
            .within("a control group's number", number, 0, control_group_count - 1)
            .known("pick", pick, Pick::add)
            .result();
    }

    [[nodiscard]] static detail::Validation validation(const Candidates& candidates, Pick pick) {
        return detail::Validation()
            .counts("ids", candidates.ids, std::size_t{1} << 24)
            .length("positions", candidates.positions, candidates.ids.size())
            .length_if_given("radii", candidates.radii, candidates.ids.size())
            .known("pick", pick, Pick::add);
    }

    template <class Visit>
    static void for_each(const Candidates& candidates, const Visit& visit) {
        for (std::size_t i = 0; i < candidates.ids.size(); ++i) {
            const glm::vec2 position = candidates.positions.get(i);
            const float radius = candidates.radii.is_given() ? candidates.radii.get(i) : 0;
            if (!detail::is_within(position, detail::world_limit) || !detail::is_finite(radius)) continue;
            visit(candidates.ids.get(i), position, (std::max)(radius, 0.0f));
        }
    }

    void forget_rising(std::span<const std::uint64_t> gone);

    void drop_empty_groups() {
        std::erase_if(groups_, [](const Ids& linked) { return linked.size() < 2; });
    }

    Ids selected_;
    std::array<Ids, control_group_count> control_groups_;
    StdVector<Ids> groups_;
};

} // namespace TACTICA_NAMESPACE::formation

#ifndef TACTICA_COMPILED
#include <tactica/formation/selection.ipp>
#endif
