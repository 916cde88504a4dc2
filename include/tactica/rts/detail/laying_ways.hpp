#pragma once

// From a path to a way that a crowd can walk abreast.
//
// A section is put on each corner of the path, and at even distances between them. Along each, the free
// ground is measured to both sides, as far as it costs no more than the path's own. The room is then made to
// change only gradually from one section to the next, so that a crowd narrows ahead of a gap. Last, a band of
// the crowd's width is laid into that room, and straightened. Round a corner it lies on the outer side.

#include <tactica/core/navigator.hpp>
#include <tactica/rts/detail/walker.hpp>

#include <algorithm>
#include <cmath>
#include <span>

namespace TACTICA_NAMESPACE::rts::detail {

[[nodiscard]] inline float length_of_path(std::span<const glm::vec2> points) noexcept {
    float length = 0;
    for (std::size_t i = 1; i < points.size(); ++i) length += detail::distance(points[i - 1], points[i]);
    return length;
}

/// It fills in a way's sections, `count`, `has_more` and `approach`.
class WayLayer {
public:
    /// `width` is what the crowd would like, and `radius` that of one unit.
    WayLayer(Way& way, const NavigatorRef& navigator, float width, float radius) noexcept
        : way_(way), navigator_(navigator), width_(width),
          spacing_(greater(section_spacing_widths * width, section_spacing_radii * radius)) {}

    /// `points` has at least two.
    void lay(std::span<const glm::vec2> points) {
        place_sections(points);
        for (std::uint32_t i = 0; i < way_.count; ++i) turn_section(i);
        for (std::uint32_t i = 0; i < way_.count; ++i) measure_room(i);
        taper_room();
        lay_band();
        std::size_t from = points.size() - 2;
        while (from > 0 && detail::distance(points[from], points.back()) < chord_widths * width_) --from;
        way_.approach = direction_or(points.back() - points[from], glm::vec2(0));
    }

private:
    [[nodiscard]] Section& section(std::uint32_t index) const noexcept { return way_.sections[index]; }
    [[nodiscard]] float leg_before(std::uint32_t index) const noexcept {
        return detail::distance(section(index - 1).point, section(index).point);
    }

    void place_sections(std::span<const glm::vec2> points) noexcept {
        float remaining = length_of_path(points);
        way_.count = 0;
        section(way_.count++) = {.point = points[0], .remaining = remaining};
        for (std::size_t i = 1; i < points.size(); ++i) {
            const float length = detail::distance(points[i - 1], points[i]);
            const float parts = std::floor(lesser(length / spacing_, largest_setting)) + 1;
            for (std::uint32_t part = 1; to_float(part) <= parts; ++part) {
                way_.has_more = way_.count == most_sections;
                if (way_.has_more) return;
                const float share_left = 1 - to_float(part) / parts;
                section(way_.count++) = {.point = points[i] + (points[i - 1] - points[i]) * share_left,
                                         .remaining = greater(remaining - length * (1 - share_left), 0.0f)};
            }
            remaining -= length;
        }
    }

    /// The point of the path that is `distance` ahead of a section or behind it, or else the path's end.
    [[nodiscard]] glm::vec2 point_from(std::uint32_t index, float distance, bool is_ahead) const noexcept {
        while (is_ahead ? index + 1 < way_.count : index > 0) {
            const glm::vec2 from = section(index).point;
            index = is_ahead ? index + 1 : index - 1;
            const float leg = detail::distance(from, section(index).point);
            if (leg > distance) return from + (section(index).point - from) * (distance / leg);
            distance -= leg;
        }
        return section(index).point;
    }

    /// Square to a long chord, so that sections on corners near each other do not cross.
    void turn_section(std::uint32_t index) const noexcept {
        const float reach = chord_widths * width_;
        const glm::vec2 point = section(index).point;
        const glm::vec2 behind = point_from(index, reach, false);
        const glm::vec2 chord = point_from(index, reach, true) - behind;
        section(index).across = left_of(direction_or(chord, direction_or(point - behind, glm::vec2(1, 0))));
    }

    /// Of a metre of the dearer leg beside a section.
    [[nodiscard]] float price_at(std::uint32_t index) const {
        float price = 0;
        for (std::uint32_t i = (std::max)(index, 1U); i <= index + 1 && i < way_.count; ++i) {
            const float cost = navigator_.cost(section(i - 1).point, section(i).point);
            if (const float leg = leg_before(i); leg > shortest_leg && detail::is_finite(cost))
                price = greater(price, lesser(cost, endless_way) / leg);
        }
        return price;
    }

    [[nodiscard]] float room_towards(glm::vec2 point, glm::vec2 direction, float price) const {
        const float furthest = (1 + 2 * wall_gap_widths) * width_;
        const Walk walk = navigator_.walk(point, point + direction * furthest);
        if (!is_sound_point(walk.end)) return 0;
        float room = std::clamp(detail::dot(walk.end - point, direction), 0.0f, furthest);
        const auto is_cheap = [&](float length) {
            const float cost = navigator_.cost(point, point + direction * length);
            return detail::is_finite(cost) && cost <= dearest_lane * price * length;
        };
        if (!navigator_.is_weighted() || is_cheap(room)) return room;
        float cheap = 0;
        for (int halving = 0; halving < cost_halvings; ++halving) {
            const float middle = (cheap + room) / 2;
            (is_cheap(middle) ? cheap : room) = middle;
        }
        return cheap;
    }

    void measure_room(std::uint32_t index) const {
        Section& here = section(index);
        const float price = navigator_.is_weighted() ? price_at(index) : 1;
        here.low = -room_towards(here.point, -here.across, price);
        here.high = room_towards(here.point, here.across, price);
    }

    void taper_room() const noexcept {
        const auto limit = [](Section& here, const Section& other, float change) {
            here.low = greater(here.low, other.low - change);
            here.high = lesser(here.high, other.high + change);
        };
        for (std::uint32_t i = 1; i < way_.count; ++i)
            limit(section(i), section(i - 1), widening_slope * leg_before(i));
        for (std::uint32_t i = way_.count - 1; i > 0; --i)
            limit(section(i - 1), section(i), narrowing_slope * leg_before(i));
    }

    [[nodiscard]] float half_width(const Section& here) const noexcept {
        return lesser(here.high - here.low, width_) / 2;
    }

    /// The nearest offset at which the middle of the band leaves all of it in the room, and clear of the
    /// walls if there is room for that too.
    [[nodiscard]] float fitted(const Section& here, float offset) const noexcept {
        const float reach = lesser((here.high - here.low) / 2, (0.5f + wall_gap_widths) * width_);
        return lesser(greater(offset, here.low + reach), here.high - reach);
    }

    /// Each pass moves the middle of each section towards the line between those of its neighbours.
    void lay_band() const noexcept {
        std::array<float, most_sections> middles{};
        for (std::uint32_t i = 0; i < way_.count; ++i) middles[i] = fitted(section(i), 0);
        for (int pass = 0; pass < straightening_passes; ++pass) {
            for (std::uint32_t i = 1; i + 1 < way_.count; ++i) {
                const Section& here = section(i);
                const float span = section(i - 1).remaining - section(i + 1).remaining;
                if (span <= shortest_leg) continue;
                const glm::vec2 before = section(i - 1).at(middles[i - 1]);
                const glm::vec2 after = section(i + 1).at(middles[i + 1]);
                const float share = (section(i - 1).remaining - here.remaining) / span;
                middles[i] =
                    fitted(here, detail::dot(before + (after - before) * share - here.point, here.across));
            }
        }
        for (std::uint32_t i = 0; i < way_.count; ++i) {
            const float half = half_width(section(i));
            section(i).low = middles[i] - half;
            section(i).high = middles[i] + half;
        }
    }

    Way& way_;
    const NavigatorRef& navigator_;
    float width_;
    float spacing_;
};

} // namespace TACTICA_NAMESPACE::rts::detail
