#pragma once

// Where a formation sets off from. Members that stand together set off from their middle. Scattered ones are
// sorted into groups that are close on foot, and the corridor starts at the sizeable group that has furthest
// to go. Each other group goes apart (move/apart.hpp) to the first point of the path that it can walk to
// while getting nearer the goal, which at worst is the goal itself.

#include <tactica/formation/detail/move/apart.hpp>

#include <array>

namespace TACTICA_NAMESPACE::formation::detail {

/// The middle of the members that `counts(index)`, on ground that the one nearest it can walk straight to.
[[nodiscard]] glm::vec2 middle_of(const Tick& tick, const auto& counts) {
    StdVector<glm::vec2>& points = tick.scratch.points;
    const std::span<const Member> members = tick.formation.members();
    points.clear();
    for (std::size_t i = 0; i < members.size(); ++i) {
        if (members[i].body.is_present && counts(i)) points.push_back(members[i].body.position);
    }
    glm::vec2 middle = mean_of(points);
    if (tick.formation.settings.leader == Leader::box_middle) {
        for (int axis = 0; axis < 2; ++axis) {
            const auto [low, high] = std::minmax_element(
                points.begin(), points.end(), [&](glm::vec2 a, glm::vec2 b) { return a[axis] < b[axis]; });
            middle[axis] = ((*low)[axis] + (*high)[axis]) / 2;
        }
    }
    const glm::vec2 nearest =
        tick.terrain.grounded(*std::min_element(points.begin(), points.end(), [&](glm::vec2 a, glm::vec2 b) {
            return distance_squared(a, middle) < distance_squared(b, middle);
        }));
    return tick.is_direct(nearest, middle) ? middle : nearest;
}

[[nodiscard]] inline glm::vec2 middle_of(const Tick& tick) {
    return middle_of(tick, [](std::size_t) { return true; });
}

/// How far from the middle of a group a member of it may stand.
[[nodiscard]] inline float group_radius(const Extent& extent) noexcept {
    return detail::length(glm::vec2(extent.width(), extent.depth())) / 2 +
           tuning::group_spare * extent.unit_width;
}

class Groups {
public:
    explicit Groups(const Tick& tick)
        : tick_(tick), members_(tick.formation.members()), group_of_(tick.scratch.slot_of),
          radius_(group_radius(tick.formation.extent())) {
        groups_[0].middle = middle_of(tick);
        const auto is_there = [&](const Member& member) {
            return !member.body.is_present || is_close(groups_[0].middle, member.body.position);
        };
        if (!std::all_of(members_.begin(), members_.end(), is_there)) sort_members();
    }

    /// Chooses the group that the corridor starts at, and returns its middle.
    [[nodiscard]] glm::vec2 choose_start(glm::vec2 goal) {
        if (count_ == 1) return groups_[0].middle;
        std::size_t largest = 0;
        for (Group& group : all()) {
            group.reach = tick_.terrain.find_path(group.middle, goal, tick_.scratch.probe);
            if (group.reach != Reach::absent) group.way = length_of(tick_.scratch.probe.points);
            largest = (std::max)(largest, group.size);
        }
        const auto merit = [&](const Group& group) {
            const bool is_sizeable = group.size * tuning::sizeable_group >= largest;
            return std::tuple(is_sizeable, group.reach, group.way);
        };
        const auto is_worse = [&](const Group& a, const Group& b) { return merit(a) < merit(b); };
        first_ =
            static_cast<std::size_t>(std::max_element(all().begin(), all().end(), is_worse) - all().begin());
        return groups_[first_].middle;
    }

    /// Sends the other groups to meet `path`. Their targets' `along` counts from its start.
    void send_to_meet(std::span<const glm::vec2> path) {
        for (Member& member : members_) member.target.errand = Errand::none;
        for (std::size_t index = 0; index < count_; ++index) {
            const Group& group = groups_[index];
            if (index == first_ || group.reach != groups_[first_].reach) continue;
            const float along = meeting_on(path, group);
            const glm::vec2 meeting = tick_.terrain.grounded(point_along(path, along));
            for (std::size_t i = 0; i < members_.size() && along > 0; ++i) {
                if (group_of_[i] != index || !members_[i].body.is_present) continue;
                const glm::vec2 offset = limited(members_[i].body.position - group.middle, radius_);
                send_apart(tick_, members_[i], Errand::to_meeting, spot_beside(tick_, meeting, offset),
                           along);
            }
        }
    }

private:
    struct Group {
        glm::vec2 middle = glm::vec2(0);
        std::size_t size = 0;
        /// Its own path to the goal.
        Reach reach = Reach::absent;
        float way = 0;
    };

    [[nodiscard]] std::span<Group> all() noexcept { return {groups_.data(), count_}; }

    [[nodiscard]] bool is_close(glm::vec2 middle, glm::vec2 position) const {
        return detail::distance(middle, position) <= radius_ &&
               (tick_.terrain.sees(middle, position) ||
                tick_.terrain.is_near_on_foot(middle, tick_.terrain.grounded(position),
                                              tuning::group_walk * radius_, tick_.scratch.probe));
    }

    /// Each member joins the first group that is close, or starts one, or else joins the nearest.
    void sort_members() {
        count_ = 0;
        group_of_.assign(members_.size(), 0);
        for (std::size_t i = 0; i < members_.size(); ++i) {
            if (!members_[i].body.is_present) continue;
            const glm::vec2 position = members_[i].body.position;
            std::size_t index = 0;
            while (index < count_ && !is_close(groups_[index].middle, position)) ++index;
            if (index == groups_.size()) index = nearest_group(position);
            if (index == count_) groups_[count_++].middle = tick_.terrain.grounded(position);
            group_of_[i] = static_cast<std::uint32_t>(index);
            ++groups_[index].size;
        }
        for (std::size_t index = 0; index < count_; ++index)
            groups_[index].middle = middle_of(tick_, [&](std::size_t i) { return group_of_[i] == index; });
    }

    [[nodiscard]] std::size_t nearest_group(glm::vec2 position) const noexcept {
        std::size_t nearest = 0;
        for (std::size_t index = 1; index < count_; ++index) {
            if (distance_squared(groups_[index].middle, position) <
                distance_squared(groups_[nearest].middle, position))
                nearest = index;
        }
        return nearest;
    }

    /// How far along `path` a group meets it.
    [[nodiscard]] float meeting_on(std::span<const glm::vec2> path, const Group& group) const {
        const float length = length_of(path);
        int searches = 0;
        for (int i = 0; i < tuning::meeting_points && searches < tuning::meeting_searches; ++i) {
            const float along = length * static_cast<float>(i) / tuning::meeting_points;
            const glm::vec2 point = point_along(path, along);
            const float gain = group.way - (length - along);
            const float most = tuning::meeting_walk * gain + radius_;
            if (detail::distance(group.middle, point) > most) continue;
            if (tick_.terrain.sees(group.middle, point) ||
                tick_.terrain.find_clear_path(group.middle, point, most, tick_.scratch.probe))
                return along;
            i += (tuning::meeting_points - i) / (tuning::meeting_searches - searches++);
        }
        return length;
    }

    const Tick& tick_;
    std::span<Member> members_;
    StdVector<std::uint32_t>& group_of_;
    float radius_;
    std::array<Group, tuning::most_groups> groups_{};
    std::size_t count_ = 1;
    std::size_t first_ = 0;
};

} // namespace TACTICA_NAMESPACE::formation::detail
