#pragma once

// The track is the one road that a formation's slots follow. A scout lays it a little ahead of the leader: it
// chases a carrot along the navigator's path, turning no tighter than the formation can wheel, and measures
// the free ground to each side as it goes.

#include <tactica/core/memory.hpp>
#include <tactica/formation/detail/terrain.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

struct Station {
    glm::vec2 centre = glm::vec2(0);
    glm::vec2 heading = glm::vec2(1, 0);
    /// Free ground to each side, tapered so that it funnels into every gap.
    float left = 0;
    float right = 0;
    /// Whether that ground has small obstacles on it.
    bool is_split = false;
};

struct Track {
    /// `step` apart. Distances along the track count from the first.
    StdVector<Station> stations{};
    float step = 1;
    StdVector<glm::vec2> route{};
    /// The carrot lies on the route, just before this point.
    std::uint32_t next_corner = 0;
    glm::vec2 carrot = glm::vec2(0);
    bool is_finished = false;

    [[nodiscard]] float length() const noexcept { return static_cast<float>(stations.size() - 1) * step; }

    /// The station at or before `along`.
    [[nodiscard]] std::size_t index_at(float along) const noexcept {
        return static_cast<std::size_t>(clamped(along / step, 0, static_cast<float>(stations.size() - 1)));
    }

    /// Its heading is a blend, and a little short of unit length in a bend.
    [[nodiscard]] Station at(float along) const noexcept {
        const float place = clamped(along / step, 0, static_cast<float>(stations.size() - 1));
        const auto index = static_cast<std::uint32_t>(place);
        const Station& a = stations[index];
        const Station& b = index + 1 < stations.size() ? stations[index + 1] : a;
        const float share = place - static_cast<float>(index);
        return {a.centre + (b.centre - a.centre) * share, a.heading + (b.heading - a.heading) * share,
                a.left + (b.left - a.left) * share, a.right + (b.right - a.right) * share,
                a.is_split || b.is_split};
    }

    [[nodiscard]] float narrowest(float from, float to) const noexcept {
        float width = world_limit;
        for (std::size_t i = index_at(from), last = index_at(to); i <= last; ++i) {
            width = (std::min)(width, stations[i].left + stations[i].right);
        }
        return width;
    }
};

inline constexpr std::size_t most_stations = 1 << 15;

/// What the scout needs to know of its formation.
struct Gauge {
    float pitch = 1;
    float turn_radius = 1;
    /// How far to each side ground is measured.
    float range = 1;
    float split_size = 0;
};

class Scout {
public:
    /// `probe` is scratch.
    Scout(Track& track, const Gauge& gauge, const Terrain& terrain, Path& probe) noexcept
        : track_(track), gauge_(gauge), terrain_(terrain), probe_(probe) {}

    /// Takes a new path, and returns the way in which it sets off. `offsets` is scratch.
    glm::vec2 follow(std::span<const glm::vec2> path, glm::vec2 fallback, StdVector<float>& offsets) {
        choose_offsets(path, offsets);
        widen(path, offsets);
        track_.next_corner = 1;
        track_.carrot = path.front();
        track_.is_finished = false;
        advance_carrot(path.front());
        return direction_or(track_.carrot - path.front(), fallback);
    }

    /// Starts the track anew, with a straight run of up to `run_up` that ends where the route starts.
    void begin(glm::vec2 heading, float run_up) {
        const glm::vec2 start = track_.route.front();
        const float steps = terrain_.room(start, -heading, run_up) / track_.step;
        track_.stations.clear();
        for (auto i = static_cast<int>((std::min)(steps, float{most_stations} / 4)); i >= 0; --i) {
            add_station(start - heading * (static_cast<float>(i) * track_.step), heading);
        }
    }

    void extend_to(float along) {
        while (!track_.is_finished && track_.length() < along && track_.stations.size() < most_stations) {
            take_step();
        }
    }

    void measure_again() {
        for (std::size_t i = 0; i < track_.stations.size(); ++i) measure(i);
    }

private:
    [[nodiscard]] float lead() const noexcept { return gauge_.turn_radius + 2 * track_.step; }

    [[nodiscard]] float stand_off() const noexcept { return 1.1f * gauge_.turn_radius + gauge_.pitch / 2; }

    [[nodiscard]] static glm::vec2 outward_at(std::span<const glm::vec2> path, std::size_t corner) noexcept {
        const glm::vec2 in = direction_or(path[corner] - path[corner - 1], glm::vec2(0));
        const glm::vec2 out = direction_or(path[corner + 1] - path[corner], glm::vec2(0));
        const glm::vec2 side = direction_or(left_of(in + out), glm::vec2(0));
        return detail::cross(in, out) > 0 ? -side : side;
    }

    /// How far to stand off each corner: up to half the ground there is, and less near a gap or an end.
    void choose_offsets(std::span<const glm::vec2> path, StdVector<float>& offsets) {
        constexpr float taper = 0.7f;
        offsets.assign(path.size(), 0);
        for (std::size_t i = 1; i + 1 < path.size(); ++i) {
            const glm::vec2 outward = outward_at(path, i);
            if (gauge_.split_size > 0 && is_small_obstacle(path[i], -outward)) continue;
            offsets[i] = (std::min)(terrain_.room(path[i], outward, 2 * stand_off()) / 2,
                                    offsets[i - 1] + taper * detail::distance(path[i - 1], path[i]));
        }
        for (std::size_t i = path.size() - 1; i-- > 1;) {
            offsets[i] =
                (std::min)(offsets[i], offsets[i + 1] + taper * detail::distance(path[i], path[i + 1]));
        }
    }

    /// Shortest paths graze corners. The route stands off them, wherever its legs stay clear.
    void widen(std::span<const glm::vec2> path, std::span<const float> offsets) {
        StdVector<glm::vec2>& route = track_.route;
        const float run = 4 * stand_off();
        route.assign(1, path.front());
        for (std::size_t i = 1; i + 1 < path.size(); ++i) {
            const glm::vec2 corner = path[i];
            const glm::vec2 in = direction_or(corner - path[i - 1], glm::vec2(0));
            const glm::vec2 out = direction_or(path[i + 1] - corner, glm::vec2(0));
            glm::vec2 shift = outward_at(path, i) * offsets[i];
            // Where a long leg cannot be moved as a whole, only its ends are.
            if (detail::distance(corner, path[i - 1]) > 2 * run &&
                !terrain_.sees(route.back(), corner + shift)) {
                if (!terrain_.sees(route.back(), corner - in * run)) route.push_back(path[i - 1] + in * run);
                route.push_back(corner - in * run);
            }
            const bool is_long = detail::distance(corner, path[i + 1]) > 2 * run;
            const glm::vec2 onward = is_long ? corner + out * run : path[i + 1];
            for (int tries = 0; shift != glm::vec2(0); ++tries) {
                if (terrain_.sees(route.back(), corner + shift) && terrain_.sees(corner + shift, onward))
                    break;
                shift *= tries < 5 ? 0.6f : 0;
            }
            route.push_back(corner + shift);
            if (is_long && !terrain_.sees(route.back(), path[i + 1])) route.push_back(onward);
        }
        route.push_back(path.back());
    }

    /// Moves the carrot up to `distance` along the route, but not past a corner. Returns how far it went.
    float move_carrot(float distance) {
        const glm::vec2 corner = track_.route[track_.next_corner];
        const float left = detail::distance(track_.carrot, corner);
        if (left > distance) {
            track_.carrot += (corner - track_.carrot) * (distance / left);
            return distance;
        }
        track_.carrot = corner;
        ++track_.next_corner;
        return left;
    }

    [[nodiscard]] bool has_route_left() const noexcept { return track_.next_corner < track_.route.size(); }

    void advance_carrot(glm::vec2 scout) {
        constexpr int most_moves = 4096;
        for (int i = 0; i < most_moves && has_route_left() && detail::distance(scout, track_.carrot) < lead();
             ++i) {
            const glm::vec2 carrot = track_.carrot;
            const std::uint32_t next_corner = track_.next_corner;
            move_carrot(track_.step);
            if (terrain_.sees(scout, track_.carrot)) continue;
            track_.carrot = carrot;
            track_.next_corner = next_corner;
            return;
        }
    }

    /// After wheeling onto a first leg, head for its end and not back to the line it started on.
    void straighten_first_leg(glm::vec2 scout) {
        if (track_.next_corner != 1) return;
        const glm::vec2 leg = track_.route[1] - scout;
        const float length = detail::length(leg);
        if (length <= lead()) return;
        const bool is_off_line =
            std::abs(detail::cross(leg, track_.carrot - scout)) > length * track_.step / 16;
        if (is_off_line && terrain_.sees(scout, track_.route[1]))
            track_.carrot = scout + leg * (lead() / length);
    }

    void take_step() {
        const Station last = track_.stations.back();
        const float step = track_.step;
        advance_carrot(last.centre);
        straighten_first_leg(last.centre);
        const float distance = detail::distance(last.centre, track_.carrot);
        if (distance <= step) {
            // Sight of the route ends here, or the route does: go along it on trust.
            for (float left = step - distance; left > 0 && has_route_left();) left -= move_carrot(left);
            track_.is_finished = !has_route_left();
            const bool is_stub = detail::distance(last.centre, track_.carrot) < step / 2;
            const glm::vec2 heading = direction_or(track_.carrot - last.centre, last.heading);
            return add_station(terrain_.grounded(track_.carrot), is_stub ? last.heading : heading);
        }
        const glm::vec2 direct = (track_.carrot - last.centre) / distance;
        const glm::vec2 bearing = in_frame(direct, last.heading);
        // Turning at least as tightly as the circle through a carrot that has stopped, the scout cannot orbit
        // it.
        const bool has_stopped = !has_route_left() || distance < lead() - step;
        const float turn =
            step * (std::max)(1 / gauge_.turn_radius, has_stopped ? 2 * std::abs(bearing.y) / distance : 0);
        glm::vec2 heading = direct;
        if (bearing.x > -0.5f && std::abs(bearing.y) > turn * bearing.x) {
            const glm::vec2 wheeled =
                direction_or(rotated(last.heading, glm::vec2(1, bearing.y > 0 ? turn : -turn)), direct);
            const glm::vec2 next = last.centre + wheeled * step;
            if (terrain_.sees(last.centre, next) && terrain_.sees(next, track_.carrot)) heading = wheeled;
        }
        add_station(last.centre + heading * step, heading);
    }

    void add_station(glm::vec2 centre, glm::vec2 heading) {
        track_.stations.push_back({.centre = centre, .heading = heading});
        measure(track_.stations.size() - 1);
    }

    [[nodiscard]] bool is_small_obstacle(glm::vec2 edge, glm::vec2 way) {
        const glm::vec2 beyond = edge + way * gauge_.split_size;
        return terrain_.ground_near(beyond, gauge_.pitch / 100) &&
               terrain_.is_near_on_foot(edge, beyond, 2.2f * gauge_.split_size, probe_);
    }

    [[nodiscard]] float room_beside(Station& station, glm::vec2 way) {
        float room = terrain_.room(station.centre, way, gauge_.range);
        // A navigator may see no way at all from a point on its very edge.
        const float nudge = gauge_.pitch / 8;
        if (room == 0 && terrain_.ground_near(station.centre + way * nudge, nudge / 8)) {
            room = nudge + terrain_.room(station.centre + way * nudge, way, gauge_.range - nudge);
        }
        for (int obstacles = 0; obstacles < 4 && gauge_.split_size > 0 && room < gauge_.range; ++obstacles) {
            if (!is_small_obstacle(station.centre + way * room, way)) break;
            station.is_split = true;
            room += gauge_.split_size;
            if (room < gauge_.range)
                room += terrain_.room(station.centre + way * room, way, gauge_.range - room);
        }
        return room;
    }

    /// Measures one station, and tapers it and those before it.
    void measure(std::size_t index) {
        StdVector<Station>& stations = track_.stations;
        Station& station = stations[index];
        station.is_split = false;
        station.left = room_beside(station, left_of(station.heading));
        station.right = room_beside(station, -left_of(station.heading));
        const float taper = track_.step;
        for (float Station::* side : {&Station::left, &Station::right}) {
            if (index > 0) station.*side = (std::min)(station.*side, stations[index - 1].*side + taper);
            for (std::size_t i = index; i > 0 && stations[i - 1].*side > stations[i].*side + taper; --i) {
                stations[i - 1].*side = stations[i].*side + taper;
            }
        }
    }

    Track& track_;
    Gauge gauge_;
    const Terrain& terrain_;
    Path& probe_;
};

} // namespace TACTICA_NAMESPACE::formation::detail
