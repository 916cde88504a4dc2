#pragma once

// The choice between gaps. When a gap comes in sight, a formation adds up the units that are bound for it. If
// the wait is long, or units that hold their ground have closed it, it looks for another.
//
// A navigator gives only shortest paths, so it asks for paths by way of points to the left and right of the
// gap. One that misses the gap has found another, at its narrowest place. Each gap costs its extra length
// plus the length of the queue there. The whole formation turns to a cheaper one; with
// `Settings::may_divide`, only as many members do as make both queues end together (move/apart.hpp).

#include <tactica/formation/detail/together/standing.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// Finds the narrowest section with walls on both sides, from a little behind the last member on.
inline void find_next_gap(FormationData& formation) noexcept {
    const Corridor& corridor = formation.corridor;
    const std::span<const Section> sections = corridor.sections();
    const float range = formation.extent().side_range();
    const float behind = formation.traffic.outlook.behind + tuning::gap_clearing * formation.unit_width();
    Gaps& gaps = formation.traffic.gaps;
    float along = 0;
    for (std::size_t i = corridor.index_at(formation.march.along - behind); i < sections.size(); ++i) {
        const Section& section = sections[i];
        if (section.left >= range || section.right >= range ||
            (gaps.next && section.width() >= gaps.next->width))
            continue;
        gaps.next = {section.point((section.left - section.right) / 2), section.heading, section.width()};
        along = corridor.along_at(i);
    }
    if (!gaps.next) return;
    const auto is_waiting = [&](const Member& member) {
        return !member.is_apart() && !member.has_given_up() &&
               member.target.along - member.distance_to_go() < along;
    };
    gaps.distance = along - formation.march.along;
    gaps.waiting = static_cast<std::uint32_t>(
        std::count_if(formation.members().begin(), formation.members().end(), is_waiting));
}

/// Metres of queue that each unit makes at a gap.
[[nodiscard]] inline float queue_per_unit(const Extent& extent, const Gap& gap) noexcept {
    return tuning::queue_slowness * extent.unit_width / (1 + std::floor(gap.width / extent.tight_width));
}

/// Whether two formations are bound through one gap, the same way.
[[nodiscard]] inline bool is_same_gap(const Gap& a, const Gap& b, const Extent& extent) noexcept {
    const float within = (a.width + b.width) / 2 + tuning::same_gap * extent.unit_width;
    return distance_squared(a.middle, b.middle) < squared(within) && detail::dot(a.heading, b.heading) > 0;
}

/// A way through another gap.
struct Bypass {
    Gap gap{};
    /// How much longer it is.
    float extra = 0;
};

class GapSearch {
public:
    GapSearch(const Tick& tick, const Entry& own, Neighbours& neighbours, const Gap& gap)
        : tick_(tick), own_(own), neighbours_(neighbours), formation_(tick.formation), gap_(gap),
          start_(formation_.corridor.at(formation_.march.along).centre) {
        const float wanted =
            detail::distance(start_, gap.middle) + tuning::beyond_gap * formation_.extent().sight();
        formation_.corridor.for_each_leg(formation_.march.along, [&](glm::vec2 from, glm::vec2 to) {
            const float part = (std::min)(detail::distance(from, to), wanted - length_);
            end_ = from + limited(to - from, part);
            length_ += part;
            return length_ < wanted;
        });
    }

    /// A point of the route beyond the gap, and the length of the way there.
    [[nodiscard]] glm::vec2 end() const noexcept { return end_; }
    [[nodiscard]] float length() const noexcept { return length_; }

    [[nodiscard]] float queue_per_unit(const Gap& gap) const noexcept {
        return detail::queue_per_unit(formation_.extent(), gap);
    }

    /// Metres of queue that the others who have chosen a gap make there.
    [[nodiscard]] float queue_at(const Gap& gap) const {
        neighbours_.find(own_, Box::around(gap.middle, gap.width + formation_.extent().sight()));
        std::size_t units = 0;
        for (const Entry* entry : neighbours_.found) {
            const FormationData& other = *entry->formation;
            const Gaps& gaps = other.traffic.gaps;
            if (other.progress.is_marching() && gaps.weighed && gaps.next &&
                is_same_gap(*gaps.next, gap, formation_.extent()))
                units += gaps.waiting;
        }
        return static_cast<float>(units) * queue_per_unit(gap);
    }

    /// The way through another gap by which `units` are through soonest, if it costs less than `most`.
    [[nodiscard]] std::optional<Bypass> run(float most, float units) const {
        std::optional<Bypass> best;
        for (const float widths : tuning::gap_probes) {
            const float aside = widths * formation_.unit_width();
            if (std::abs(aside) > tuning::gap_probe_reach * most) continue;
            const std::optional<Bypass> found = probe(gap_.middle + left_of(gap_.heading) * aside, most);
            if (!found) continue;
            const float cost = found->extra + queue_at(found->gap) + units * queue_per_unit(found->gap);
            if (cost >= most) continue;
            most = cost;
            best = found;
        }
        return best;
    }

private:
    /// Calls `visit(path)` for the paths to `point` and on from it. Returns their length, if both are clear.
    [[nodiscard]] std::optional<float> walk_by(glm::vec2 point, float limit, const auto& visit) const {
        Path& path = tick_.scratch.probe;
        float length = 0;
        for (const auto& [from, to] : {std::pair(start_, point), std::pair(point, end_)}) {
            if (!tick_.terrain.find_clear_path(from, to, limit, path)) return std::nullopt;
            length += length_of(path.points);
            visit(path.points);
        }
        return length;
    }

    [[nodiscard]] std::optional<Bypass> probe(glm::vec2 aside, float most_extra) const {
        const glm::vec2 point = tick_.terrain.grounded(aside);
        Gap other{point, gap_.heading, formation_.extent().side_range()};
        bool misses_gap = true;
        const auto measure = [&](std::span<const glm::vec2> points) {
            for (std::size_t i = 1; i < points.size() && misses_gap; ++i) {
                const glm::vec2 nearest = nearest_on_segment(gap_.middle, points[i - 1], points[i]);
                misses_gap = detail::distance(nearest, gap_.middle) > gap_.width + formation_.unit_width();
                if (i > 1) narrow_to(other, points[i - 2], points[i - 1], points[i]);
            }
        };
        if (!walk_by(point, length_ + most_extra, measure) || !misses_gap) return std::nullopt;
        const std::optional<float> length = walk_by(other.middle, length_ + most_extra, [](const auto&) {});
        return length ? std::optional(Bypass{other, *length - length_}) : std::nullopt;
    }

    /// A shortest path bends only at a wall. Takes the room out from that bend, if it is the least so far.
    void narrow_to(Gap& gap, glm::vec2 before, glm::vec2 corner, glm::vec2 after) const {
        const glm::vec2 in = direction_or(corner - before, gap_.heading);
        const glm::vec2 out = direction_or(after - corner, gap_.heading);
        for (const glm::vec2& heading : {in, direction_or(in + out, in), out, gap_.heading}) {
            const glm::vec2 outward = left_of(heading) * (detail::cross(in, out) > 0 ? -1.0f : 1.0f);
            const float room = tick_.terrain.room(corner, outward, gap.width);
            if (room > 0 && room < gap.width) gap = {corner + outward * (room / 2), heading, room};
        }
    }

    const Tick& tick_;
    const Entry& own_;
    Neighbours& neighbours_;
    const FormationData& formation_;
    Gap gap_;
    glm::vec2 start_;
    glm::vec2 end_ = glm::vec2(0);
    float length_ = 0;
};

inline void turn_to_gap(const Tick& tick, const Entry& own, Neighbours& neighbours, const Gap& gap) {
    Gaps& gaps = tick.formation.traffic.gaps;
    gaps.via = gaps.next = gap;
    gaps.weighed = gap.middle;
    gaps.distance = detail::distance(tick.formation.leader.position, gap.middle);
    gaps.waiting = static_cast<std::uint32_t>(tick.formation.members().size());
    plan_again(tick, own, neighbours);
}

inline void choose_gap(const Tick& tick, const Entry& own, Neighbours& neighbours, const Gap& gap) {
    FormationData& formation = tick.formation;
    const GapSearch search(tick, own, neighbours, gap);
    const auto count = static_cast<float>(formation.members().size());
    const float wait = search.queue_at(gap);
    const float cost = wait + count * search.queue_per_unit(gap);
    const float least_gain = tuning::least_gap_gain * formation.unit_width();
    const bool may_divide = formation.settings.may_divide && queue_files_for(formation, gap.width) != 0;
    if ((may_divide ? cost : wait) <= least_gain) return;
    if (!neighbours.take_search()) return formation.traffic.gaps.weighed.reset();
    const std::optional<Bypass> bypass = search.run(cost - least_gain, may_divide ? 1 : count);
    if (!bypass) return;
    // With so many sent, the last of each part is through at one time.
    const float sent = (cost - bypass->extra - search.queue_at(bypass->gap)) /
                       (search.queue_per_unit(gap) + search.queue_per_unit(bypass->gap));
    if (!may_divide || sent >= tuning::most_sent_share * count)
        return turn_to_gap(tick, own, neighbours, bypass->gap);
    formation.traffic.gaps.meeting = search.end();
    send_through(tick, bypass->gap, static_cast<std::size_t>((std::max)(sent, 0.0f)),
                 formation.march.along + search.length());
}

inline void review_gaps(const Tick& tick, const Entry& own, Neighbours& neighbours) {
    FormationData& formation = tick.formation;
    Gaps& gaps = formation.traffic.gaps;
    const Extent& extent = formation.extent();
    const glm::vec2 leader = formation.leader.position;
    if (gaps.via && detail::distance(leader, gaps.via->middle) < gaps.via->width + narrowing_distance(tick))
        gaps.via.reset();
    if (gaps.via) return;
    gaps.next.reset();
    if (!tick.terrain.is_open()) find_next_gap(formation);
    const auto is_new = [&](const Gap& gap) {
        return !gaps.weighed || detail::distance(*gaps.weighed, gap.middle) > extent.sight() / 2;
    };
    const std::span<const OrientedBox> firm = firm_obstacles(formation);
    if (const std::optional<Gap> closed = firm.empty() ? std::nullopt : blockage_of(formation, firm)) {
        if (gaps.weighed == closed->middle || formation.traffic.obstacles.detours >= tuning::most_detours)
            return;
        if (!neighbours.take_search()) return;
        gaps.weighed = closed->middle;
        ++formation.traffic.obstacles.detours;
        const float most = tuning::closed_gap_extra * formation.unit_width();
        if (const auto bypass = GapSearch(tick, own, neighbours, *closed).run(most, 1))
            turn_to_gap(tick, own, neighbours, bypass->gap);
    } else if (gaps.next && is_new(*gaps.next)) {
        // Not while it is at the corridor's end, where a funnel may be only the start of the gap.
        const Corridor& corridor = formation.corridor;
        if (!corridor.route().is_finished &&
            detail::distance(gaps.next->middle, corridor.sections().back().centre) < extent.half_width())
            return;
        gaps.weighed = gaps.next->middle;
        if (!formation.queue.is_formed()) choose_gap(tick, own, neighbours, Gap(*gaps.next));
    }
}

} // namespace TACTICA_NAMESPACE::formation::detail
