#pragma once

#include <tactica/core/detail/archive/bytes.hpp>
#include <tactica/core/detail/columns/gather.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/formation/detail/geometry.hpp>

#include <array>
#include <optional>
#include <utility>

namespace TACTICA_NAMESPACE::formation {

/// The units that a player may select, on the ground or on the screen. Those with a NaN or an infinity are
/// passed over.
struct Candidates {
    View<const std::uint64_t> ids{};
    View<const glm::vec2> positions{};
    /// Optional. A unit is picked by any part of its disc.
    View<const float> radii{};
};

/// What a pick does to the units already selected.
enum class Pick : std::uint8_t { replace, add };

namespace detail {

/// Whether a disc touches the convex hull of four corners, which is the union of the triangles they make.
[[nodiscard]] inline bool touches_hull(const std::array<glm::vec2, 4>& corners, glm::vec2 centre,
                                       float radius) {
    const glm::dvec2 point(centre);
    for (std::size_t first = 0; first < 4; ++first) {
        int left_of_count = 0;
        int right_of_count = 0;
        for (std::size_t side = 0; side < 3; ++side) {
            const glm::dvec2 from(corners[(first + side) % 4]);
            const glm::dvec2 to(corners[(first + (side + 1) % 3) % 4]);
            const double gap = detail::distance(point, nearest_on_segment(point, from, to));
            if (gap <= static_cast<double>(radius)) return true;
            const double turn = detail::cross(glm::dvec2(to - from), glm::dvec2(point - from));
            left_of_count += turn > 0 ? 1 : 0;
            right_of_count += turn < 0 ? 1 : 0;
        }
        if (left_of_count == 3 || right_of_count == 3) return true;
    }
    return false;
}

inline void sort_unique(StdVector<std::uint64_t>& ids) {
    std::sort(ids.begin(), ids.end());
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

} // namespace detail

/// What one player has selected, with their groups and control groups. It handles no input.
class Selection {
public:
    /// Control groups are numbered from 0 to one below this.
    static constexpr int control_group_count = 64;

    /// In rising order.
    [[nodiscard]] std::span<const std::uint64_t> ids() const noexcept { return selected_; }

    [[nodiscard]] bool contains(std::uint64_t id) const noexcept {
        return std::binary_search(selected_.begin(), selected_.end(), id);
    }

    void clear() noexcept { selected_.clear(); }

    void select(std::span<const std::uint64_t> units, Pick pick = Pick::replace) {
        StdVector<std::uint64_t> chosen(units.begin(), units.end());
        if (pick == Pick::add) chosen.insert(chosen.end(), selected_.begin(), selected_.end());
        detail::sort_unique(chosen);
        selected_ = chosen;
        for (const Ids& linked : groups_) {
            const auto is_chosen = [&](std::uint64_t id) {
                return std::binary_search(chosen.begin(), chosen.end(), id);
            };
            if (std::any_of(linked.begin(), linked.end(), is_chosen)) {
                selected_.insert(selected_.end(), linked.begin(), linked.end());
            }
        }
        detail::sort_unique(selected_);
    }

    /// Of the units whose discs come within `tolerance` of `point`, picks the one with the nearest centre, or
    /// the least id on a tie. A miss picks nothing.
    Result<> pick_point(const Candidates& candidates, glm::vec2 point, Pick pick = Pick::replace,
                        float tolerance = 0) {
        const Result<> valid = validation(candidates, pick)
                                   .passes(detail::validate_point("point", point, detail::world_limit))
                                   .at_least("tolerance", tolerance, 0)
                                   .result();
        if (!valid) return valid;
        std::optional<std::pair<float, std::uint64_t>> best;
        for_each(candidates, [&](std::uint64_t id, glm::vec2 position, float radius) {
            const std::pair found(detail::distance(position, point), id);
            if (found.first - radius <= tolerance && (!best || found < *best)) best = found;
        });
        select(best ? std::span(&best->second, 1) : std::span<std::uint64_t>(), pick);
        return {};
    }

    /// The rectangle along the axes that was dragged between any two opposite corners.
    Result<> pick_rectangle(const Candidates& candidates, glm::vec2 from, glm::vec2 to,
                            Pick pick = Pick::replace) {
        return pick_quad(candidates, {from, glm::vec2(from.x, to.y), to, glm::vec2(to.x, from.y)}, pick);
    }

    /// A convex quad, such as a screen rectangle cast onto the ground, with its corners in any order.
    Result<> pick_quad(const Candidates& candidates, const std::array<glm::vec2, 4>& corners,
                       Pick pick = Pick::replace) {
        detail::Validation valid = validation(candidates, pick);
        for (const glm::vec2& corner : corners) {
            valid.passes(detail::validate_point("each corner", corner, detail::world_limit));
        }
        if (!valid.result()) return valid.result();
        Ids found;
        for_each(candidates, [&](std::uint64_t id, glm::vec2 position, float radius) {
            if (detail::touches_hull(corners, position, radius)) found.push_back(id);
        });
        select(found, pick);
        return {};
    }

    /// Links the selected units, so that picking one of them picks all.
    void group() {
        ungroup();
        if (selected_.size() > 1) groups_.push_back(selected_);
    }

    /// Undoes the links of the selected units.
    void ungroup() {
        for (Ids& linked : groups_) std::erase_if(linked, [&](std::uint64_t id) { return contains(id); });
        drop_empty_groups();
    }

    /// Makes the selection a control group, or adds it to one. A unit may be in several.
    Result<> store(int number, Pick pick = Pick::replace) {
        if (const Result<> valid = validate(number, pick); !valid) return valid;
        Ids& stored = control_groups_[static_cast<std::size_t>(number)];
        if (pick == Pick::replace) stored.clear();
        stored.insert(stored.end(), selected_.begin(), selected_.end());
        detail::sort_unique(stored);
        return {};
    }

    /// Selects a control group.
    Result<> recall(int number, Pick pick = Pick::replace) {
        if (const Result<> valid = validate(number, pick); !valid) return valid;
        select(control_groups_[static_cast<std::size_t>(number)], pick);
        return {};
    }

    /// Takes a unit that has died out of the selection and every group.
    void forget(std::uint64_t id) {
        std::erase(selected_, id);
        for (Ids& stored : control_groups_) std::erase(stored, id);
        for (Ids& linked : groups_) std::erase(linked, id);
        drop_empty_groups();
    }

    void save(StdVector<std::byte>& bytes) const {
        detail::ByteWriter writer(bytes, format);
        const auto write = [&](const Ids& list) {
            writer.write_count(list.size());
            for (const std::uint64_t id : list) writer.write(id);
        };
        write(selected_);
        for (const Ids& stored : control_groups_) write(stored);
        writer.write_count(groups_.size());
        for (const Ids& linked : groups_) write(linked);
        writer.finish();
    }

    [[nodiscard]] static Result<Selection> load(std::span<const std::byte> bytes) {
        detail::ByteReader reader(bytes, format);
        const auto read = [&](Ids& list) {
            list.resize(reader.read_count(sizeof(std::uint64_t)));
            for (std::size_t i = 0; i < list.size(); ++i) {
                list[i] = reader.read<std::uint64_t>();
                if (i > 0 && list[i] <= list[i - 1]) reader.fail("holds ids out of order");
            }
        };
        Selection selection;
        read(selection.selected_);
        for (Ids& stored : selection.control_groups_) read(stored);
        selection.groups_.resize(reader.read_count(sizeof(std::uint32_t)));
        for (Ids& linked : selection.groups_) read(linked);
        if (const Result<> whole = reader.finish(); !whole) return whole.error();
        return selection;
    }

private:
    using Ids = StdVector<std::uint64_t>;

    static constexpr detail::ByteFormat format{"TSEL", 1, "selection"};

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

    void drop_empty_groups() {
        std::erase_if(groups_, [](const Ids& linked) { return linked.size() < 2; });
    }

    Ids selected_;
    std::array<Ids, control_group_count> control_groups_;
    StdVector<Ids> groups_;
};

} // namespace TACTICA_NAMESPACE::formation
