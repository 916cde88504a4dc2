// Tactica against Detour over the same ground. Detour gets the mesh's triangles merged into convex polygons
// of up to six corners, as Recast would give it, which is faster for it than the triangles.

#include "detour_peer.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <string>

namespace {

using namespace tactica;
using bench::most_corners;

/// Clockwise polygons over shared vertices.
class MergedPolygons {
public:
    using Side = std::pair<std::size_t, std::size_t>;

    explicit MergedPolygons(const navigation::Mesh& mesh) {
        std::map<std::pair<float, float>, std::size_t> numbers;
        for (std::size_t index = 0; index < mesh.triangle_count(); ++index) {
            const auto [a, b, c] = mesh.triangle(index);
            polygons.emplace_back();
            for (const glm::vec2& corner : {c, b, a}) {
                const auto [entry, is_new] = numbers.try_emplace({corner.x, corner.y}, vertices.size());
                if (is_new) vertices.push_back(corner);
                polygons.back().push_back(entry->second);
            }
            claim_sides(index);
        }
        std::vector<Side> sides;
        sides.reserve(owners.size());
        for (const auto& [side, owner] : owners) sides.push_back(side);
        const auto length = [&](const Side& side) {
            return detail::distance(vertices[side.first], vertices[side.second]);
        };
        std::sort(sides.begin(), sides.end(), [&](const Side& a, const Side& b) {
            return std::pair(length(a), a) > std::pair(length(b), b);
        });
        for (const Side& side : sides) merge_across(side);
        std::erase(polygons, std::vector<std::size_t>());
        for (std::size_t index = 0; index < polygons.size(); ++index) claim_sides(index);
    }

    std::vector<glm::vec2> vertices;
    std::vector<std::vector<std::size_t>> polygons;
    std::map<Side, std::size_t> owners;

private:
    void claim_sides(std::size_t index) {
        const auto& corners = polygons[index];
        for (std::size_t corner = 0; corner < corners.size(); ++corner) {
            owners[{corners[corner], corners[(corner + 1) % corners.size()]}] = index;
        }
    }

    void merge_across(const Side& side) {
        const Side reverse(side.second, side.first);
        if (!owners.contains(side) || !owners.contains(reverse)) return;
        std::vector<std::size_t> merged;
        for (const Side& half : {side, reverse}) {
            std::vector<std::size_t> corners = polygons[owners[half]];
            std::rotate(corners.begin(), std::find(corners.begin(), corners.end(), half.second),
                        corners.end());
            merged.insert(merged.end(), corners.begin(), corners.end() - 1);
        }
        if (merged.size() > most_corners) return;
        const auto at = [&](std::size_t corner) { return vertices[merged[corner % merged.size()]]; };
        for (std::size_t corner = 0; corner < merged.size(); ++corner) {
            if (detail::cross(at(corner + 1) - at(corner), at(corner + 2) - at(corner)) > 0) return;
        }
        polygons[owners[reverse]].clear();
        polygons[owners[side]] = merged;
        claim_sides(owners[side]);
        owners.erase(side);
        owners.erase(reverse);
    }
};

bench::DetourPolygons polygons_of(const navigation::Mesh& mesh) {
    const MergedPolygons merged(mesh);
    std::vector<unsigned short> vertices;
    for (const glm::vec2& vertex : merged.vertices) {
        vertices.insert(vertices.end(),
                        {static_cast<unsigned short>(vertex.x), 0, static_cast<unsigned short>(vertex.y)});
    }
    std::vector<unsigned short> polygons(2 * most_corners * merged.polygons.size(), 0xffff);
    for (std::size_t index = 0; index < merged.polygons.size(); ++index) {
        const auto& corners = merged.polygons[index];
        for (std::size_t corner = 0; corner < corners.size(); ++corner) {
            const std::size_t slot = 2 * most_corners * index + corner;
            polygons[slot] = static_cast<unsigned short>(corners[corner]);
            const auto neighbour =
                merged.owners.find({corners[(corner + 1) % corners.size()], corners[corner]});
            if (neighbour != merged.owners.end())
                polygons[slot + most_corners] = static_cast<unsigned short>(neighbour->second);
        }
    }
    return {vertices, polygons, std::vector<unsigned char>(merged.polygons.size(), 0)};
}

void time_tactica(benchmark::State& state, std::string_view name, std::uint32_t landmarks) {
    auto journeys = bench::journeys_on(state, name);
    if (!journeys) return;
    if (!bench::require(state, journeys->mesh.set_landmarks(landmarks).has_value(), "too many landmarks"))
        return;
    navigation::Pathfinder finder{journeys->mesh};
    Path path;
    bench::time_scenarios(state, journeys->scenarios, [&](const bench::Scenario& scenario) {
        return finder.find_path(scenario.start, scenario.goal, path) == Reach::complete;
    });
}

void time_detour(benchmark::State& state, std::string_view name) {
    const auto journeys = bench::journeys_on(state, name);
    if (!journeys) return;
    bench::DetourPeer peer(journeys->map, polygons_of(journeys->mesh));
    if (!bench::require(state, peer.is_ready, "Detour refused the mesh")) return;
    bench::time_scenarios(state, journeys->scenarios,
                          [&](const bench::Scenario& scenario) { return peer.find_path(scenario); });
}

void measure_detour_length(benchmark::State& state) {
    double worst = 0;
    for ([[maybe_unused]] auto turn : state) {
        for (const std::string_view name : bench::rts_maps) {
            const auto journeys = bench::journeys_on(state, name);
            if (!journeys) return;
            bench::DetourPeer peer(journeys->map, polygons_of(journeys->mesh));
            double total = 0;
            for (const bench::Scenario& scenario : journeys->scenarios) {
                if (!bench::require(state, peer.is_ready && peer.find_path(scenario), "Detour found no path"))
                    return;
                total += bench::stretch_of(peer.points(), scenario);
            }
            worst = std::max(worst, total / static_cast<double>(journeys->scenarios.size()));
        }
    }
    state.counters["navigation.detour_length"] = worst;
}

/// Declares both sides' benchmarks on each map.
std::vector<bench::Ratio::Pair> races_on(std::span<const std::string_view> maps, std::uint32_t landmarks) {
    std::vector<bench::Ratio::Pair> races;
    for (const std::string_view name : maps) {
        const std::string prefix = "navigation/" + std::string(name);
        const bench::Timed peer(prefix + "/detour",
                                [name](benchmark::State& state) { time_detour(state, name); });
        const bench::Timed own(prefix + "/tactica",
                               [=](benchmark::State& state) { time_tactica(state, name, landmarks); });
        races.push_back({prefix + "/detour", prefix + "/tactica"});
    }
    return races;
}

constexpr std::array<std::string_view, 1> room_maps{"16room_000"};

const bench::Ratio speed_figure("navigation.speed", races_on(bench::rts_maps, 0));
const bench::Ratio rooms_figure("navigation.speed_in_rooms", races_on(room_maps, bench::landmarks));
const bench::Once detour_length_run("navigation/detour_length", measure_detour_length);
const bench::Counted detour_length_figure("navigation.detour_length", "navigation/detour_length");

} // namespace
