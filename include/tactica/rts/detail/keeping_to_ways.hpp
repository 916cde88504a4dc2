#pragma once

// How a unit goes from one section of a shared way to the next.
//
// It keeps to its lane for as long as it sees where that leads. Otherwise it takes a fixed aim on the
// section, or goes back to an earlier section that it sees. One that has been pushed out of the way, as along
// the wall beside a gap, aims some way into it, and not at the corner, where all would have to pass in single
// file.

#include <tactica/rts/detail/patience.hpp>

namespace TACTICA_NAMESPACE::rts::detail {

class WayKeeper : UnitOnWay {
public:
    WayKeeper(const UnitOnWay& on_way, std::uint32_t way) noexcept
        : UnitOnWay(on_way), way_(crowds.ways[way]) {}

    enum class Standing : std::uint8_t { on_way, at_end, lost };

    /// For a unit that is on this way.
    [[nodiscard]] Standing keep() const {
        while (distance_before(way_.sections[walker.next], position) <= lead()) {
            if (walker.next + 1U == way_.count) return Standing::at_end;
            if (!may_pass()) return close_in() ? Standing::on_way : Standing::lost;
            ++walker.next;
            take_new_aim();
        }
        if (walker.look_in > 0) return Standing::on_way;
        mind_oncoming_crowd();
        return keeps_aim() || aim_at(walker.next) || go_back() ? Standing::on_way : Standing::lost;
    }

    /// For a unit that would take this way: the section to start at, whose point it sees. It has then taken
    /// its aim there.
    [[nodiscard]] std::optional<std::uint32_t> enter(float reach, float longest) const {
        std::uint32_t next = nearest_section(way_, position);
        if (detail::distance(position, way_.sections[next].point) > reach) return std::nullopt;
        if (next + 1 < way_.count && distance_before(way_.sections[next], position) <= lead()) ++next;
        if (way_.has_more && next + 2 >= way_.count) return std::nullopt;
        for (std::uint32_t back = 0; back <= (std::min)(next, sections_back); ++back) {
            const Section& section = way_.sections[next - back];
            if (section.remaining > longest) break;
            if (sees(section.point) && aim_at(next - back)) return next - back;
        }
        return std::nullopt;
    }

    [[nodiscard]] glm::vec2 aim() const noexcept {
        return walker.has_fixed_aim ? walker.aim : lane_point(walker.next);
    }

private:
    [[nodiscard]] glm::vec2 lane_point(std::uint32_t next) const noexcept {
        const Section& section = way_.sections[next];
        const float offset = lane_offset(way_, next, position, state.time);
        if (!fans_out_at(section)) return section.at(offset);
        const float drift =
            (2 * own_share() - 1) * fanning_slope * greater(distance_before(section, position), 0.0f);
        return section.at(
            lesser(greater(offset + drift, lesser(offset, section.low)), greater(offset, section.high)));
    }

    [[nodiscard]] bool fans_out_at(const Section& section) const noexcept {
        const double resting = gathering.resting_areas[walker.ending.is_short ? 1 : 0];
        return resting > static_cast<double>(fanning_share) * (resting + gathering.walking_area) &&
               section.remaining < fanning_radii * packed_radius(resting);
    }

    /// From 0 to 1, and evenly spread over the units.
    [[nodiscard]] float own_share() const noexcept {
        return to_float(static_cast<std::uint32_t>(scramble(state.ids[unit]) & 0xff)) / 0xff;
    }

    [[nodiscard]] bool tries_lane(std::uint32_t next) const {
        if (!sees(lane_point(next))) return false;
        walker.has_fixed_aim = false;
        walker.look_in = look_interval;
        return true;
    }

    [[nodiscard]] bool tries_point(glm::vec2 point) const {
        if (!is_sound_point(point) || !sees(point)) return false;
        walker.has_fixed_aim = true;
        walker.aim = point;
        walker.look_in = look_interval;
        return true;
    }

    /// Each of these two returns whether it has found an aim that it sees.
    [[nodiscard]] bool aim_at(std::uint32_t next) const { return tries_lane(next) || fix_aim_at(next); }

    [[nodiscard]] bool fix_aim_at(std::uint32_t next) const {
        const Section& section = way_.sections[next];
        const float offset = detail::dot(position - section.point, section.across);
        if (offset >= lesser(section.low, 0.0f) && offset <= greater(section.high, 0.0f))
            return (std::abs(offset) > 2 * lead() && tries_point(section.at(offset / 2))) ||
                   tries_point(section.point);
        const float depth = own_share() * lesser(section.high - section.low, entering_radii * kind.radius);
        return tries_point(section.at(offset > 0 ? section.high - depth : section.low + depth)) ||
               tries_point(section.point);
    }

    [[nodiscard]] bool is_short_of_fixed_aim() const noexcept {
        return walker.has_fixed_aim && detail::distance(position, walker.aim) > lead();
    }

    [[nodiscard]] bool keeps_aim() const {
        return tries_lane(walker.next) || (is_short_of_fixed_aim() && tries_point(walker.aim));
    }

    /// One that stands on the section's point passes in any case, since rounding may hide the next from it.
    [[nodiscard]] bool may_pass() const {
        const std::uint32_t next = walker.next + 1U;
        const bool is_carried_past = distance_before(way_.sections[walker.next], position) <= -lead();
        if (is_short_of_fixed_aim() && !is_carried_past) return false;
        if (tries_lane(next) || (!is_short_of_fixed_aim() && fix_aim_at(next))) return true;
        if (detail::distance(position, way_.sections[walker.next].point) > stopping_radii * kind.radius)
            return false;
        walker.has_fixed_aim = true;
        walker.aim = way_.sections[next].point;
        return true;
    }

    /// It is at a section, but does not see the next. So it goes towards the section's point, which does.
    [[nodiscard]] bool close_in() const {
        const glm::vec2 point = way_.sections[walker.next].point;
        const bool has_aim = is_short_of_fixed_aim() || (walker.has_fixed_aim && walker.aim == point);
        if (has_aim && walker.look_in > 0) return true;
        if (walker.look_in <= 0) mind_oncoming_crowd();
        if (has_aim && tries_point(walker.aim)) return true;
        if (walker.has_fixed_aim && !has_aim) return tries_point(point) || go_back();
        return fix_aim_at(walker.next) || go_back();
    }

    /// One that is overdue does not, or it could go back and forth for ever.
    [[nodiscard]] bool go_back() const {
        if (Patience(*this).is_overdue()) return false;
        for (std::uint32_t back = 0; back < sections_back && walker.next > 0; ++back) {
            if (!fix_aim_at(--walker.next)) continue;
            take_new_aim();
            return true;
        }
        return false;
    }

    /// Two crowds that meet each keep to the right of their way.
    void mind_oncoming_crowd() const noexcept {
        const std::uint32_t other = holder();
        if (other == none) return;
        const Walker& ahead = state.loose[other].walker;
        if (ahead.stage != Walker::Stage::sharing || ahead.gathering == walker.gathering) return;
        const Way& its_way = crowds.ways[ahead.way];
        const float cosine =
            detail::dot(way_.sections[walker.next].across, its_way.sections[ahead.next].across);
        if (cosine < turning_back_cosine && its_way.area >= least_oncoming_share * way_.area)
            way_.keeps_right_until = state.time + keeping_right_time;
    }

    Way& way_;
};

} // namespace TACTICA_NAMESPACE::rts::detail
