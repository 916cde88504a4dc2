#pragma once

#include <tactica/core/detail/archive/archive.hpp>
#include <tactica/formation/selection.hpp>

#include <algorithm>
#include <functional>

namespace TACTICA_NAMESPACE::detail {

template <>
struct Fields<formation::Selection> {
    static void list(auto& selection, auto& visit) {
        visit("selected", selection.selected_);
        visit("control_groups", selection.control_groups_);
        visit("groups", selection.groups_);
    }
};

} // namespace TACTICA_NAMESPACE::detail

namespace TACTICA_NAMESPACE::formation {
namespace detail {

inline constexpr ByteFormat selection_format{"TSEL", 1, "selection"};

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

/// Takes `gone` out of `ids`; both rise. Binary searches skip ahead in each list in turn, so the time follows
/// the shorter one, and each id that stays moves once at most.
inline void erase_rising(StdVector<std::uint64_t>& ids, std::span<const std::uint64_t> gone) {
    auto kept_end = ids.begin();
    auto unmoved = ids.begin();
    const auto keep_up_to = [&](auto end) {
        kept_end = kept_end == unmoved ? end : std::copy(unmoved, end, kept_end);
    };
    auto id = ids.begin();
    for (auto next = gone.begin(); id != ids.end() && next != gone.end();) {
        if (*id < *next) {
            id = std::lower_bound(id, ids.end(), *next);
        } else if (*next < *id) {
            next = std::lower_bound(next, gone.end(), *id);
        } else {
            keep_up_to(id);
            unmoved = ++id;
            ++next;
        }
    }
    keep_up_to(ids.end());
    ids.erase(kept_end, ids.end());
}

} // namespace detail

TACTICA_DETAIL_HEAVY void Selection::select(std::span<const std::uint64_t> units, Pick pick) {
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

TACTICA_DETAIL_HEAVY Result<> Selection::pick_point(const Candidates& candidates, glm::vec2 point, Pick pick,
                                                    float tolerance) {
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

TACTICA_DETAIL_HEAVY Result<> Selection::pick_quad(const Candidates& candidates,
                                                   const std::array<glm::vec2, 4>& corners, Pick pick) {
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

TACTICA_DETAIL_HEAVY void Selection::group() {
    ungroup();
    if (selected_.size() > 1) groups_.push_back(selected_);
}

TACTICA_DETAIL_HEAVY void Selection::ungroup() {
    for (Ids& linked : groups_) std::erase_if(linked, [&](std::uint64_t id) { return contains(id); });
    drop_empty_groups();
}

TACTICA_DETAIL_HEAVY Result<> Selection::store(int number, Pick pick) {
    if (const Result<> valid = validate(number, pick); !valid) return valid;
    Ids& stored = control_groups_[static_cast<std::size_t>(number)];
    if (pick == Pick::replace) stored.clear();
    stored.insert(stored.end(), selected_.begin(), selected_.end());
    detail::sort_unique(stored);
    return {};
}

TACTICA_DETAIL_HEAVY Result<> Selection::recall(int number, Pick pick) {
    if (const Result<> valid = validate(number, pick); !valid) return valid;
    select(control_groups_[static_cast<std::size_t>(number)], pick);
    return {};
}

TACTICA_DETAIL_HEAVY void Selection::forget(std::uint64_t id) {
    forget_rising({&id, 1});
}

TACTICA_DETAIL_HEAVY void Selection::forget_each(std::span<const std::uint64_t> units) {
    Ids gone(units.begin(), units.end());
    detail::sort_unique(gone);
    forget_rising(gone);
}

TACTICA_DETAIL_HEAVY void Selection::forget_rising(std::span<const std::uint64_t> gone) {
    detail::erase_rising(selected_, gone);
    for (Ids& stored : control_groups_) detail::erase_rising(stored, gone);
    for (Ids& linked : groups_) detail::erase_rising(linked, gone);
    drop_empty_groups();
}

TACTICA_DETAIL_HEAVY void Selection::save(StdVector<std::byte>& bytes) const {
    detail::save_fields(bytes, detail::selection_format, *this);
}

TACTICA_DETAIL_HEAVY Result<Selection> Selection::load(std::span<const std::byte> bytes) {
    Result<Selection> selection = detail::load_fields<Selection>(bytes, detail::selection_format);
    if (!selection) return selection;
    const auto rises = [](const Ids& ids) {
        return std::adjacent_find(ids.begin(), ids.end(), std::greater_equal<>()) == ids.end();
    };
    const auto all_rise = [&](const auto& lists) { return std::all_of(lists.begin(), lists.end(), rises); };
    if (!rises(selection->selected_) || !all_rise(selection->control_groups_) ||
        !all_rise(selection->groups_)) {
        return make_error("the saved selection holds ids out of order");
    }
    return selection;
}

} // namespace TACTICA_NAMESPACE::formation
