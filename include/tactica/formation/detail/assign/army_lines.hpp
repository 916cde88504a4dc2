#pragma once

// Which formation of an army stands where. Each group of formations that may share a line is first matched to
// an even grid of places, for the least sum of squared distances. That keeps any two in the order in which
// they stand, and says in which line and in what order they go. Each line is then packed with the formations'
// true widths, and what does not fit moves to the line behind.

#include <tactica/formation/detail/assign/footprint.hpp>
#include <tactica/formation/detail/assign/matcher.hpp>
#include <tactica/formation/detail/assign/stroke.hpp>
#include <tactica/formation/detail/assign/tuning.hpp>

#include <optional>
#include <tuple>

namespace TACTICA_NAMESPACE::formation::detail {

/// One formation of an army.
struct Company {
    /// Its index among the caller's.
    std::uint32_t formation = 0;
    int group = 0;
    Footprint footprint{};
    /// The middle of its members.
    glm::vec2 start = glm::vec2(0);
    /// Its line within its group, and the metres from the front's middle to its own, to the right.
    std::size_t line = 0;
    float along = 0;
    Stand stand{};
};

[[nodiscard]] inline float natural_width(std::span<const Company> companies, float gap) {
    float area = 0;
    for (const Company& company : companies)
        area += (company.footprint.width() + gap) * (company.footprint.depth() + gap);
    return std::sqrt(area * tuning::army_aspect);
}

[[nodiscard]] inline float width_of(std::span<const Company> line, float gap) {
    float width = -gap;
    for (const Company& company : line) width += company.footprint.width() + gap;
    return width;
}

/// Sorts by rising `key(company)`, and in the caller's order on a tie.
void sort_companies(std::span<Company> companies, const auto& key) {
    std::sort(companies.begin(), companies.end(), [&](const Company& a, const Company& b) {
        return std::pair(key(a), a.formation) < std::pair(key(b), b.formation);
    });
}

/// Gives each of a group a line and a rough `along`, as if all were of the mean size. The lines differ by one
/// formation at most.
inline void match_to_grid(std::span<Company> group, const Front& front, float gap) {
    const auto count = static_cast<float>(group.size());
    const float pitch = (std::max)((width_of(group, gap) + gap) / count, least_spacing);
    float depth = gap;
    for (const Company& company : group) depth += company.footprint.depth() / count;
    const auto per_line = static_cast<std::size_t>(clamped((front.width + gap) / pitch, 1, count));
    const std::size_t lines = (group.size() + per_line - 1) / per_line;

    StdVector<std::pair<std::size_t, float>> cells;
    StdVector<glm::vec2> places;
    for (std::size_t line = 0; line < lines; ++line) {
        const std::size_t in_line = (group.size() + lines - 1 - line) / lines;
        const float step = front.is_drawn() ? front.width / static_cast<float>(in_line) : pitch;
        for (std::size_t i = 0; i < in_line; ++i) {
            const float along = step * (static_cast<float>(i) - static_cast<float>(in_line - 1) / 2);
            const Slot spot = front.at(along, pitch);
            cells.emplace_back(line, along);
            places.push_back(in_frame(
                spot.offset - front.middle - spot.facing * (depth * static_cast<float>(line)), front.facing));
        }
    }
    StdVector<glm::vec2> starts;
    for (const Company& company : group)
        starts.push_back(in_frame(company.start - group[0].start, front.facing));
    Matcher matcher;
    const std::span<const std::uint32_t> cell_of = matcher.match(starts, places, Matching::automatic);
    for (std::size_t i = 0; i < group.size(); ++i)
        std::tie(group[i].line, group[i].along) = cells[cell_of[i]];
}

/// Moves those of `waiting` that form the line numbered `line` to its beginning, from left to right, and
/// returns them. If they are too wide, those that start furthest back are left for the next.
[[nodiscard]] inline std::span<Company> take_line(std::span<Company> waiting, std::size_t line,
                                                  const Front& front, float gap) {
    sort_companies(waiting, [&](const Company& company) {
        return std::pair(company.line, -detail::dot(company.start, front.facing));
    });
    std::size_t count = 1;
    float width = waiting[0].footprint.width();
    for (; count < waiting.size() && waiting[count].line <= line; ++count) {
        width += gap + waiting[count].footprint.width();
        if (width > front.width) break;
    }
    sort_companies(waiting.first(count), [](const Company& company) { return company.along; });
    return waiting.first(count);
}

/// Sets a company down with its first slots `setback` behind the front.
inline void set_down(Company& company, float along, float setback, const Front& front) {
    const Footprint& footprint = company.footprint;
    const Slot spot = front.at(along, footprint.width());
    company.along = along;
    company.stand = {footprint,
                     spot.offset - spot.facing * (setback + footprint.high.x - footprint.centre().x),
                     spot.facing};
}

/// Whether two ways cross, and each would still meet the line at over 45 degrees if they traded places. At a
/// flatter angle, the one that went further would brush past the other.
[[nodiscard]] inline bool should_trade(const Company& a, const Company& b) {
    const auto divides = [](const Company& one, const Company& other) {
        const glm::vec2 way = one.stand.centre - one.start;
        return (detail::cross(way, other.start - one.start) > 0) !=
               (detail::cross(way, other.stand.centre - one.start) > 0);
    };
    const auto is_steep = [](const Company& one, const Company& other) {
        const glm::vec2 way = in_frame(other.stand.centre - one.start, other.stand.facing);
        return std::abs(way.x) > std::abs(way.y);
    };
    return divides(a, b) && divides(b, a) && is_steep(a, b) && is_steep(b, a);
}

/// Sets a line down, centred on the front or spread along a stroke. Neighbours whose ways cross trade places,
/// which moves no other.
inline void set_line_down(std::span<Company> line, float setback, const Front& front, float gap) {
    const float packed = width_of(line, gap);
    if (front.is_drawn()) gap += (std::max)(front.width - packed, 0.0f) / static_cast<float>(line.size());
    float left = -width_of(line, gap) / 2;
    for (Company& company : line) {
        set_down(company, left + company.footprint.width() / 2, setback, front);
        left += company.footprint.width() + gap;
    }
    bool has_traded = true;
    for (std::size_t pass = 0; has_traded && pass < line.size(); ++pass) {
        has_traded = false;
        for (std::size_t i = 1; i < line.size(); ++i) {
            Company& first = line[i - 1];
            Company& second = line[i];
            if (!should_trade(first, second)) continue;
            set_down(first, first.along + second.footprint.width() + gap, setback, front);
            set_down(second, second.along - first.footprint.width() - gap, setback, front);
            std::swap(first, second);
            has_traded = true;
        }
    }
}

/// Inside a bend, formations side by side converge toward their rear. Each steps back until it is clear of
/// those before it.
inline void step_back_from_bends(std::span<Company> companies, float gap) {
    for (std::size_t placed = 1; placed < companies.size(); ++placed) {
        Stand& stand = companies[placed].stand;
        bool has_moved = true;
        for (std::size_t pass = 0; has_moved && pass < placed; ++pass) {
            has_moved = false;
            for (const Company& other : companies.first(placed)) {
                if (retreat_to_clear(stand, other.stand, gap * tuning::least_gap_share - least_spacing) == 0)
                    continue;
                stand.centre -= stand.facing * retreat_to_clear(stand, other.stand, gap);
                has_moved = true;
            }
        }
    }
}

/// Gives each company its `stand`, and leaves them in order from the front left.
inline void form_lines(std::span<Company> companies, const Front& front, float gap) {
    sort_companies(companies, [](const Company& company) { return company.group; });
    // From the front to the edge of the next line's ground.
    std::optional<float> taken;
    for (std::size_t first = 0, end = 0; first < companies.size();) {
        while (end < companies.size() && companies[end].group == companies[first].group) ++end;
        match_to_grid(companies.subspan(first, end - first), front, gap);
        for (std::size_t number = 0; first < end; ++number) {
            const std::span<Company> line =
                take_line(companies.subspan(first, end - first), number, front, gap);
            float margin = 0;
            float depth = 0;
            for (const Company& company : line) {
                margin = (std::max)(margin, company.footprint.margin);
                depth = (std::max)(depth, company.footprint.depth() - company.footprint.margin);
            }
            const float setback = taken ? *taken + margin : 0;
            set_line_down(line, setback, front, gap);
            taken = setback + depth + gap;
            first += line.size();
        }
    }
    if (front.is_drawn()) step_back_from_bends(companies, gap);
}

} // namespace TACTICA_NAMESPACE::formation::detail
