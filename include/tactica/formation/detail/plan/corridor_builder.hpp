#pragma once

// Turns a navigator's path into a corridor, in three steps. A shortest path grazes corners, so first it
// becomes a route that stands off them. Then the centre line is laid by pure pursuit: each new section turns
// toward a look-ahead point that slides along the route, no tighter than the formation can wheel. Last, each
// section measures the free ground to its sides, and narrows its neighbours so that every gap has a funnel.
// At each step, ground that is dearer than the path's own counts as a wall (costly_ground.hpp).

#include <tactica/formation/detail/assign/slot_table.hpp>
#include <tactica/formation/detail/costly_ground.hpp>
#include <tactica/formation/detail/plan/corridor.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

class CorridorBuilder {
public:
    /// The ground is measured `side_room` further to each side than the layout needs. `probe` is scratch.
    CorridorBuilder(Corridor& corridor, const Extent& extent, float split_size, float side_room,
                    const Terrain& terrain, Path& probe) noexcept
        : corridor_(corridor), sections_(corridor.sections_), route_(corridor.route_), step_(corridor.step_),
          unit_width_(extent.unit_width), turn_radius_(extent.turn_radius()),
          range_(extent.side_range() + side_room), split_size_(split_size), terrain_(terrain),
          ground_(terrain, extent.unit_width), probe_(probe) {}

    /// Takes a new path, and returns the way in which it sets off. `offsets` is scratch.
    glm::vec2 follow(std::span<const glm::vec2> path, glm::vec2 fallback, StdVector<float>& offsets) {
        choose_stand_offs(path, offsets);
        make_route(path, offsets);
        route_.next_corner = 1;
        route_.look_ahead = path.front();
        route_.is_finished = false;
        find_ceiling();
        look_ahead_from(path.front());
        return direction_or(route_.look_ahead - path.front(), fallback);
    }

    /// Starts an empty corridor with a straight run of up to `run_up` that ends where the route starts.
    void begin(glm::vec2 heading, float run_up) {
        const glm::vec2 start = route_.corners.front();
        find_ceiling();
        const float steps = terrain_.room(start, -heading, run_up) / step_;
        for (auto i = static_cast<int>((std::min)(steps, float{most_sections} / 4)); i >= 0; --i) {
            add_section(start - heading * (static_cast<float>(i) * step_), heading);
        }
    }

    void extend_to(float along) {
        while (!route_.is_finished && corridor_.length() < along && sections_.size() < most_sections)
            pursue();
    }

    void measure_again() {
        for (std::size_t i = 0; i < sections_.size(); ++i) measure(i);
    }

private:
    [[nodiscard]] float look_ahead_distance() const noexcept {
        return turn_radius_ + tuning::spare_sections * step_;
    }

    [[nodiscard]] float stand_off() const noexcept {
        return tuning::stand_off_radii * turn_radius_ + tuning::stand_off_margin * unit_width_;
    }

    [[nodiscard]] static glm::vec2 outward_at(std::span<const glm::vec2> path, std::size_t corner) noexcept {
        const glm::vec2 in = direction_or(path[corner] - path[corner - 1], glm::vec2(0));
        const glm::vec2 out = direction_or(path[corner + 1] - path[corner], glm::vec2(0));
        const glm::vec2 side = direction_or(left_of(in + out), glm::vec2(0));
        return detail::cross(in, out) > 0 ? -side : side;
    }

    /// How far to stand off each corner: up to half the ground there is, and less near a gap or an end.
    void choose_stand_offs(std::span<const glm::vec2> path, StdVector<float>& offsets) {
        const auto allowed_by = [&](std::size_t neighbour, std::size_t i) {
            return offsets[neighbour] + tuning::stand_off_slope * detail::distance(path[neighbour], path[i]);
        };
        offsets.assign(path.size(), 0);
        for (std::size_t i = 1; i + 1 < path.size(); ++i) {
            const glm::vec2 outward = outward_at(path, i);
            const float ceiling = (std::min)(ground_.ceiling_of(path[i - 1], path[i]),
                                             ground_.ceiling_of(path[i], path[i + 1]));
            if (split_size_ > 0 && is_small_obstacle(path[i], -outward, ceiling)) continue;
            offsets[i] = (std::min)(ground_.room(path[i], outward, 2 * stand_off(), ceiling) / 2,
                                    allowed_by(i - 1, i));
        }
        for (std::size_t i = path.size() - 1; i-- > 1;)
            offsets[i] = (std::min)(offsets[i], allowed_by(i + 1, i));
    }

    /// Moves each corner by its offset, or by less if a leg would then be blocked.
    void make_route(std::span<const glm::vec2> path, std::span<const float> offsets) {
        StdVector<glm::vec2>& route = route_.corners;
        const float run = tuning::stand_off_run * stand_off();
        route.assign(1, path.front());
        for (std::size_t i = 1; i + 1 < path.size(); ++i) {
            const glm::vec2 corner = path[i];
            const glm::vec2 in = direction_or(corner - path[i - 1], glm::vec2(0));
            const glm::vec2 out = direction_or(path[i + 1] - corner, glm::vec2(0));
            glm::vec2 shift = outward_at(path, i) * offsets[i];
            // Where a long leg cannot be moved as a whole, only its ends are.
            float ceiling_in = ground_.ceiling_of(path[i - 1], corner);
            if (detail::distance(corner, path[i - 1]) > 2 * run &&
                !ground_.is_clear(route.back(), corner + shift, ceiling_in)) {
                const glm::vec2 approach = corner - in * run;
                if (!ground_.is_clear(route.back(), approach, ground_.ceiling_of(path[i - 1], approach)))
                    route.push_back(path[i - 1] + in * run);
                route.push_back(approach);
                ceiling_in = ground_.ceiling_of(approach, corner);
            }
            const bool is_long = detail::distance(corner, path[i + 1]) > 2 * run;
            const glm::vec2 onward = is_long ? corner + out * run : path[i + 1];
            const float ceiling_out = ground_.ceiling_of(corner, onward);
            for (int tries = 0; shift != glm::vec2(0); ++tries) {
                if (ground_.is_clear(route.back(), corner + shift, ceiling_in) &&
                    ground_.is_clear(corner + shift, onward, ceiling_out))
                    break;
                shift *= tries < tuning::stand_off_tries ? tuning::stand_off_shrink : 0;
            }
            route.push_back(corner + shift);
            if (is_long &&
                !ground_.is_clear(route.back(), path[i + 1], ground_.ceiling_of(corner, path[i + 1])))
                route.push_back(onward);
        }
        route.push_back(path.back());
    }

    /// The dearest piece of the route within `length` of the look-ahead point, going by `way` (1 or -1)
    /// through the corners from `corner`.
    [[nodiscard]] float dearest_along_route(std::ptrdiff_t corner, int way, float length) const {
        float dearest = 0;
        for (glm::vec2 from = route_.look_ahead;
             length > 0 && corner >= 0 && corner < std::ssize(route_.corners);) {
            const glm::vec2 end = route_.corners[static_cast<std::size_t>(corner)];
            const float piece =
                (std::min)((std::max)(range_, step_) / tuning::ceiling_pieces, detail::distance(from, end));
            const bool ends_leg = piece == detail::distance(from, end);
            const glm::vec2 to = ends_leg ? end : from + limited(end - from, piece);
            dearest = (std::max)(dearest, ground_.ceiling_of(from, to));
            if (ends_leg) corner += way;
            from = to;
            length -= piece;
        }
        return dearest;
    }

    /// It looks well to both sides of the newest section, so that a road which is only crossed narrows
    /// nothing.
    void find_ceiling() {
        if (!terrain_.has_costs()) return;
        const auto next = static_cast<std::ptrdiff_t>(route_.next_corner);
        ceiling_ = (std::max)(dearest_along_route(next - 1, -1, look_ahead_distance() + range_),
                              dearest_along_route(next, 1, range_));
    }

    /// Slides the look-ahead point up to `distance` along the route, but not past a corner. Returns how far
    /// it went.
    float slide_look_ahead(float distance) {
        const glm::vec2 corner = route_.corners[route_.next_corner];
        const float left = detail::distance(route_.look_ahead, corner);
        if (left > distance) {
            route_.look_ahead += (corner - route_.look_ahead) * (distance / left);
            return distance;
        }
        route_.look_ahead = corner;
        ++route_.next_corner;
        return left;
    }

    [[nodiscard]] bool has_route_left() const noexcept { return route_.next_corner < route_.corners.size(); }

    /// Slides the look-ahead point to its distance from `centre`, as far as it stays in sight.
    void look_ahead_from(glm::vec2 centre) {
        for (int moves = 0; moves < tuning::most_look_ahead_moves && has_route_left(); ++moves) {
            const glm::vec2 before = route_.look_ahead;
            const std::uint32_t next_corner = route_.next_corner;
            if (detail::distance(centre, before) >= look_ahead_distance()) return;
            slide_look_ahead(step_);
            if (ground_.is_clear(centre, route_.look_ahead, ceiling_)) continue;
            route_.look_ahead = before;
            route_.next_corner = next_corner;
            return;
        }
    }

    /// After wheeling onto a first leg, head for its end and not back to the line it started on.
    void straighten_first_leg(glm::vec2 centre) {
        if (route_.next_corner != 1) return;
        const glm::vec2 leg = route_.corners[1] - centre;
        const float length = detail::length(leg);
        if (length <= look_ahead_distance()) return;
        const bool is_off_leg =
            std::abs(detail::cross(leg, route_.look_ahead - centre)) > length * step_ * tuning::on_leg;
        if (is_off_leg && ground_.is_clear(centre, route_.corners[1],
                                           ground_.ceiling_of(route_.corners[0], route_.corners[1])))
            route_.look_ahead = centre + leg * (look_ahead_distance() / length);
    }

    /// Adds one section.
    void pursue() {
        const Section last = sections_.back();
        find_ceiling();
        look_ahead_from(last.centre);
        straighten_first_leg(last.centre);
        const float distance = detail::distance(last.centre, route_.look_ahead);
        if (distance <= step_) return step_along_route(last, step_ - distance);
        const glm::vec2 heading = next_heading(last, distance);
        add_section(last.centre + heading * step_, heading);
    }

    /// Where sight of the route ends, or the route does, the centre line goes along it on trust.
    void step_along_route(const Section& last, float left) {
        while (left > 0 && has_route_left()) left -= slide_look_ahead(left);
        route_.is_finished = !has_route_left();
        const bool is_stub = detail::distance(last.centre, route_.look_ahead) < tuning::stub * step_;
        const glm::vec2 heading = direction_or(route_.look_ahead - last.centre, last.heading);
        add_section(terrain_.grounded(route_.look_ahead), is_stub ? last.heading : heading);
    }

    /// Toward the look-ahead point, which is `distance` off: in a wheel if there is room, or else directly.
    [[nodiscard]] glm::vec2 next_heading(const Section& last, float distance) const {
        const glm::vec2 direct = (route_.look_ahead - last.centre) / distance;
        const glm::vec2 bearing = in_frame(direct, last.heading);
        // Turning at least as tightly as the circle through a point that has stopped, it cannot orbit it.
        const bool has_stopped = !has_route_left() || distance < look_ahead_distance() - step_;
        const float turn =
            step_ * (std::max)(1 / turn_radius_, has_stopped ? 2 * std::abs(bearing.y) / distance : 0);
        if (bearing.x <= tuning::doubles_back_cosine || std::abs(bearing.y) <= turn * bearing.x)
            return direct;
        const glm::vec2 wheeled =
            direction_or(rotated(last.heading, glm::vec2(1, bearing.y > 0 ? turn : -turn)), direct);
        const glm::vec2 next = last.centre + wheeled * step_;
        return terrain_.sees(last.centre, next) && ground_.is_clear(next, route_.look_ahead, ceiling_)
                   ? wheeled
                   : direct;
    }

    void add_section(glm::vec2 centre, glm::vec2 heading) {
        sections_.push_back({.centre = centre, .heading = heading, .ceiling = ceiling_});
        measure(sections_.size() - 1);
    }

    [[nodiscard]] bool is_small_obstacle(glm::vec2 edge, glm::vec2 way, float ceiling) {
        const glm::vec2 beyond = edge + way * split_size_;
        return terrain_.ground_near(beyond, tuning::on_ground * unit_width_) &&
               !ground_.is_much_dearer_at(beyond, way, ceiling) &&
               terrain_.is_near_on_foot(edge, beyond, tuning::way_round_obstacle * split_size_, probe_);
    }

    [[nodiscard]] float room_beside(Section& section, glm::vec2 way, float ceiling) {
        float room = ground_.room(section.centre, way, range_, ceiling);
        // A navigator may see no way at all from a point on its very edge.
        const float nudge = tuning::edge_nudge * unit_width_;
        const glm::vec2 nudged = section.centre + way * nudge;
        if (room == 0 && terrain_.ground_near(nudged, tuning::edge_nudge_tolerance * nudge)) {
            room = nudge + ground_.room(nudged, way, range_ - nudge, ceiling);
        }
        for (int passed = 0; passed < tuning::most_obstacles && split_size_ > 0 && room < range_; ++passed) {
            if (!is_small_obstacle(section.centre + way * room, way, ceiling)) break;
            section.is_split = true;
            room += split_size_;
            if (room < range_) room += ground_.room(section.centre + way * room, way, range_ - room, ceiling);
        }
        return room;
    }

    /// Measures one section, and tapers it and those before it to 45 degrees.
    void measure(std::size_t index) {
        Section& section = sections_[index];
        section.is_split = false;
        const glm::vec2 left = left_of(section.heading);
        const float ceiling = ground_.ceiling_across(section.centre, left, section.ceiling);
        section.left = room_beside(section, left, ceiling);
        section.right = room_beside(section, -left, ceiling);
        for (float Section::* side : {&Section::left, &Section::right}) {
            if (index > 0) section.*side = (std::min)(section.*side, sections_[index - 1].*side + step_);
            for (std::size_t i = index; i > 0 && sections_[i - 1].*side > sections_[i].*side + step_; --i) {
                sections_[i - 1].*side = sections_[i].*side + step_;
            }
        }
    }

    const Corridor& corridor_;
    StdVector<Section>& sections_;
    Route& route_;
    float step_;
    float unit_width_;
    float turn_radius_;
    float range_; ///< How far to each side ground is measured.
    float split_size_;
    const Terrain& terrain_;
    CostlyGround ground_;
    float ceiling_ = 0; ///< That of the route around the look-ahead point.
    Path& probe_;
};

} // namespace TACTICA_NAMESPACE::formation::detail
