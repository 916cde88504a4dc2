#include "reference.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <string>
#include <utility>
#include <vector>

using namespace tactica;
using navigation::Flaw;
using navigation::Mesh;

namespace {

/// Faces that share no vertices.
struct Soup {
    std::vector<std::vector<glm::vec2>> faces{};
    std::vector<float> heights{};

    void add_box(glm::vec2 low, glm::vec2 high) {
        faces.push_back({low, {high.x, low.y}, high, {low.x, high.y}});
    }

    [[nodiscard]] Result<Mesh> build(navigation::Polygons polygons = {}) const {
        std::vector<glm::vec2> vertices;
        std::vector<std::uint32_t> indices;
        std::vector<std::uint32_t> counts;
        for (const auto& face : faces) {
            counts.push_back(static_cast<std::uint32_t>(face.size()));
            for (const glm::vec2& corner : face) {
                indices.push_back(static_cast<std::uint32_t>(vertices.size()));
                vertices.push_back(corner);
            }
        }
        polygons.vertices = vertices;
        polygons.indices = indices;
        polygons.corner_counts = counts;
        if (!heights.empty()) polygons.heights = heights;
        return Mesh::from_polygons(polygons);
    }
};

/// How far inside a convex face a point lies; below 0 outside it.
double depth_in(const std::vector<glm::vec2>& face, glm::vec2 place) {
    const glm::dvec2 point(place);
    double distance = 1e30;
    bool has_left = false;
    bool has_right = false;
    for (std::size_t side = 0; side < face.size(); ++side) {
        const glm::dvec2 from(face[side]);
        const glm::dvec2 to(face[(side + 1) % face.size()]);
        distance = std::min(
            distance, tactica::detail::distance(point, tactica::detail::nearest_on_segment(point, from, to)));
        has_left = has_left || tactica::detail::cross(to - from, point - from) > 0;
        has_right = has_right || tactica::detail::cross(to - from, point - from) < 0;
    }
    return has_left != has_right ? distance : -distance;
}

double depth_in_any(const Soup& soup, glm::vec2 point) {
    double depth = -1e30;
    for (const auto& face : soup.faces) depth = std::max(depth, depth_in(face, point));
    return depth;
}

/// The mesh covers what the faces do, and has no wall within a face, give or take `slack`.
void check_covers(const Mesh& mesh, const Soup& soup, double slack, Random& random) {
    for (const auto& face : soup.faces) {
        const float along = random.uniform(-0.2f, 1);
        const glm::vec2 point =
            face[0] + (face[1] - face[0]) * along + (face[2] - face[0]) * random.uniform(-0.2f, 1);
        const double depth = depth_in_any(soup, point);
        if (std::abs(depth) > slack) CHECK(mesh.contains(point) == (depth > 0));
    }
    for (const Wall& wall : mesh.walls())
        CHECK(std::abs(depth_in_any(soup, (wall.from + wall.to) / 2.0f)) < slack);
}

/// Covers a map's walkable cells with rectangles that meet in T-junctions, and perhaps overlap.
Soup rectangles_over(const example::GridMap& map, bool may_overlap, Random& random) {
    Soup soup;
    example::GridMap uncovered = map;
    const example::GridMap& room = may_overlap ? map : uncovered;
    for (int cell = 0; cell < map.width * map.height; ++cell) {
        const glm::ivec2 low(cell % map.width, cell / map.width);
        if (!uncovered.is_walkable(low.x, low.y)) continue;
        glm::ivec2 high = low + 1;
        while (room.is_walkable(high.x, low.y) && random.chance(0.8f)) ++high.x;
        const auto is_row_free = [&] {
            int x = low.x;
            while (x < high.x && room.is_walkable(x, high.y)) ++x;
            return x == high.x;
        };
        while (is_row_free() && random.chance(0.8f)) ++high.y;
        for (int y = low.y; y < high.y; ++y)
            std::fill_n(uncovered.walkable.begin() + y * map.width + low.x, high.x - low.x, 0);
        soup.add_box(glm::vec2(low), glm::vec2(high));
    }
    return soup;
}

/// Adds faces of no area, repeats corners, cuts faces into triangles and reverses some.
void roughen(Soup& soup, Random& random) {
    for (std::size_t face = soup.faces.size(); face-- > 0;) {
        const std::vector<glm::vec2> box = soup.faces[face];
        if (random.chance(0.2f)) soup.faces.push_back({box[0], (box[0] + box[2]) / 2.0f, box[2]});
        if (random.chance(0.3f)) {
            soup.faces[face].pop_back();
            soup.faces.push_back({box[0], box[3], box[2]});
        }
        if (random.chance(0.1f)) soup.faces[face].push_back(soup.faces[face].back());
        if (random.chance(0.5f)) std::reverse(soup.faces[face].begin(), soup.faces[face].end());
    }
}

std::vector<std::pair<std::uint32_t, Flaw>> flaws_of(const Soup& soup) {
    std::vector<std::pair<std::uint32_t, Flaw>> flaws;
    const Mesh mesh = reference::validated(soup.build());
    for (const navigation::Repair& repair : mesh.repairs()) {
        flaws.emplace_back(repair.face, repair.flaw);
        CHECK(depth_in(soup.faces[repair.face], repair.place) > -1e-5);
    }
    return flaws;
}

Soup read_export(const std::filesystem::path& path) {
    std::ifstream file(path);
    std::size_t vertex_count = 0;
    std::size_t face_count = 0;
    file >> vertex_count >> face_count;
    std::vector<glm::vec2> vertices(vertex_count);
    for (glm::vec2& vertex : vertices) file >> vertex.x >> vertex.y;
    Soup soup{std::vector<std::vector<glm::vec2>>(face_count)};
    for (auto& face : soup.faces) {
        std::size_t count = 0;
        file >> count;
        for (std::size_t index = 0; face.size() < count && file >> index;) face.push_back(vertices.at(index));
    }
    REQUIRE(file.good());
    return soup;
}

glm::vec2 middle_of(const std::vector<glm::vec2>& face) {
    glm::vec2 sum(0);
    for (const glm::vec2& corner : face) sum += corner;
    return sum / static_cast<float>(face.size());
}

} // namespace

TEST_CASE("a broken export of a grid has the grid's area and path lengths") {
    Random random(51);
    Path path;
    Path expected;
    for (int trial = 0; trial < 400; ++trial) {
        CAPTURE(trial);
        const auto map = reference::random_map(random, 20, 16, random.uniform(0.02f, 0.4f));
        Soup soup = rectangles_over(map, trial % 2 == 0, random);
        roughen(soup, random);
        // Turning rounds each T-junction off its side. Then each corner is moved by its own float step, or
        // more.
        const float angle = trial % 5 == 0 ? 0 : random.uniform(0, 7);
        const glm::vec2 turn(math::cos(angle), math::sin(angle));
        const glm::vec2 shift(trial % 3 == 0 ? -10 : 300, -8);
        const auto placed = [&](glm::vec2 point) { return tactica::detail::rotated(point + shift, turn); };
        const float blur = trial % 7 == 0 ? 0.001f : 0;
        for (auto& face : soup.faces) {
            for (glm::vec2& corner : face) {
                corner = placed(corner);
                for (int axis = 0; axis < 2 && trial % 4 != 0; ++axis) {
                    corner[axis] = std::nextafter(corner[axis] + random.uniform(-blur, blur),
                                                  random.uniform(-1e6f, 1e6f));
                }
            }
        }
        const Mesh mesh = reference::validated(soup.build({.weld_distance = 5 * blur}));
        const Mesh grid = reference::mesh_of(map);
        CHECK(reference::area_of(mesh) == doctest::Approx(reference::area_of(grid)).epsilon(5e-3));
        // A crack would add to the walls.
        const auto border_of = [](const Mesh& any) {
            double length = 0;
            for (const Wall& wall : any.walls())
                length += static_cast<double>(tactica::detail::distance(wall.from, wall.to));
            return length;
        };
        CHECK(border_of(mesh) == doctest::Approx(border_of(grid)).epsilon(1e-3));
        navigation::Pathfinder finder{mesh};
        navigation::Pathfinder grid_finder{grid};
        for (int query = 0; query < 20; ++query) {
            const glm::vec2 from = glm::vec2(glm::ivec2(reference::random_point(random, map))) + 0.5f;
            const glm::vec2 to = glm::vec2(glm::ivec2(reference::random_point(random, map))) + 0.5f;
            if (!grid.contains(from)) continue;
            const Reach reach = grid_finder.find_path(from, to, expected);
            CHECK(finder.find_path(placed(from), placed(to), path) == reach);
            CHECK(reference::is_walkable_throughout(mesh, path));
            if (reach == Reach::complete)
                CHECK(reference::length_of(path) ==
                      doctest::Approx(reference::length_of(expected)).epsilon(3e-3));
        }
    }
}

TEST_CASE("triangles thrown on top of each other become the ground that they cover") {
    Random random(52);
    for (int trial = 0; trial < 600; ++trial) {
        CAPTURE(trial);
        // On a coarse lattice, many sides run together or through one point; a blur makes them just miss.
        const float blur = std::array{0.0f, 1e-6f, 5e-6f, 3e-5f, 1.0f}[static_cast<std::size_t>(trial % 5)];
        Soup soup{std::vector<std::vector<glm::vec2>>(4 + random.below(30), std::vector<glm::vec2>(3))};
        for (auto& face : soup.faces) {
            for (glm::vec2& corner : face) {
                corner.x = static_cast<float>(random.below(7)) + random.uniform(-blur, blur);
                corner.y = static_cast<float>(random.below(7)) + random.uniform(-blur, blur);
            }
        }
        Mesh mesh;
        CHECK(!support::would_trap([&] { mesh = reference::validated(soup.build()); }));
        check_covers(mesh, soup, 1e-4, random);
    }
}

TEST_CASE("what was mended is listed by face") {
    using Flaws = std::vector<std::pair<std::uint32_t, Flaw>>;
    const auto beside_room = [](glm::vec2 low, glm::vec2 high) {
        Soup soup;
        soup.add_box({0, 0}, {10, 10});
        soup.add_box(low, high);
        return flaws_of(soup);
    };
    CHECK(beside_room({10, 0}, {20, 10}).empty());
    CHECK(beside_room({10.001f, 0}, {20, 10}).empty());
    CHECK(beside_room({10, 4}, {20, 6}) == Flaws{{0, Flaw::t_junction}});
    CHECK(beside_room({std::nextafter(10.0f, 11.0f), 0}, {20, 10}) == Flaws{{1, Flaw::seam}});
    CHECK(beside_room({9, 2}, {20, 8}) == Flaws{{0, Flaw::overlap}, {1, Flaw::overlap}});
    CHECK(beside_room({2, 2}, {3, 3}) == Flaws{{1, Flaw::overlap}});
    CHECK(beside_room({0, 0}, {10, 10}) == Flaws{{0, Flaw::overlap}});
    CHECK(beside_room({2, 2}, {30, 2}) == Flaws{{1, Flaw::zero_area}});
}

TEST_CASE("a gap closes only up to the weld distance, and a sound mesh keeps its exact corners") {
    Soup soup;
    soup.add_box({0.1f, 0.001f}, {10, 10});
    soup.add_box({10.01f, 3}, {20, 7});
    CHECK(support::must(soup.build({.weld_distance = 0.009f})).walk({5, 5}, {15, 5}).is_blocked);
    CHECK(!support::must(soup.build({.weld_distance = 0.011f})).walk({5, 5}, {15, 5}).is_blocked);
    CHECK(support::must(soup.build()).nearest_point({-1, -1}) == glm::vec2(0.1f, 0.001f));
    CHECK(support::refused_with(soup.build({.weld_distance = 100}), "none is wider than 100"));
    for (const float bad : {-1.0f, support::nan, support::infinity}) {
        CHECK(support::refused_with(soup.build({.weld_distance = bad}), "weld_distance"));
        CHECK(support::refused_with(soup.build({.step_height = bad}), "step_height"));
    }
}

TEST_CASE("with heights, floors above each other are refused by name") {
    const auto over_yard = [](glm::vec2 low, glm::vec2 high, float west, float east) {
        Soup soup{.heights = {7, 7, 7, 7, 0, 0, 0, 0, west, east, east, west}};
        soup.add_box({-50, 0}, {-40, 10});
        soup.add_box({0, 0}, {10, 10});
        soup.add_box(low, high);
        return soup.build();
    };
    CHECK(support::refused_with(over_yard({-5, 4}, {15, 6}, 3, 3), "face 2 lies 3 above face 1"));
    CHECK(support::refused_with(over_yard({4, 1}, {5, 2}, -3, -3), "face 1 lies 3 above face 2"));
    CHECK(support::refused_with(over_yard({0, 0}, {10, 10}, 0, 2), "face 2 lies 2 above face 1"));
    CHECK(support::refused_with(over_yard({10, 2}, {20, 8}, 2, 2), "face 2 lies 2 above face 1")); // A ledge.
    CHECK(over_yard({10, 2}, {20, 8}, 0, 9));                                                      // A ramp.
    CHECK(over_yard({9.5f, 2}, {20, 8}, 0, 9));     // One whose foot is sunk in the yard.
    CHECK(over_yard({10, 2}, {20, 8}, 0.3f, 0.3f)); // A step.
    CHECK(over_yard({10, 10}, {20, 20}, 5, 5));     // A terrace that touches at a corner.
    CHECK(over_yard({10, 2}, {10, 8}, 0, 5));       // An upright face.
    CHECK(support::refused_with(over_yard({10, 2}, {20, 8}, support::nan, 0), "height of vertex 8"));

    Soup soup{.heights = {0, 0, 0}};
    soup.add_box({0, 0}, {1, 1});
    CHECK(support::refused_with(soup.build(), "heights must have 4 elements, got 3"));
}

TEST_CASE("rough hills are one floor until a face is laid over them") {
    Random random(53);
    for (int trial = 0; trial < 40; ++trial) {
        Soup soup;
        std::array<float, 81> heights{};
        for (float& height : heights) height = random.uniform(0, 20);
        for (std::size_t cell = 0; cell < 64; ++cell) {
            const std::size_t first = cell + cell / 8;
            for (const std::size_t middle : {first + 1, first + 9}) {
                soup.faces.emplace_back();
                for (const std::size_t corner : {first, middle, first + 10}) {
                    soup.faces.back().push_back(
                        tactica::detail::rotated(glm::vec2(corner % 9, corner / 9), glm::vec2(0.6f, 0.8f)));
                    soup.heights.push_back(heights[corner]);
                }
            }
        }
        CHECK(soup.build({.step_height = 0.01f}));
        const glm::vec2 place = middle_of(soup.faces[random.below(128)]);
        soup.faces.push_back(
            {place, place + glm::vec2(random.uniform(0.01f, 3), 0), place + glm::vec2(0, 0.1f)});
        soup.heights.insert(soup.heights.end(), 3, 22);
        CHECK(support::refused_with(soup.build(), "face 128 lies"));
    }
}

TEST_CASE("faces that cross without end are refused") {
    Soup lattice;
    for (int strip = 0; strip < 2000; ++strip) {
        lattice.add_box(glm::vec2(2 * strip, -1), glm::vec2(2 * strip + 1, 4000));
        lattice.add_box(glm::vec2(-1, 2 * strip), glm::vec2(4000, 2 * strip + 1));
    }
    CHECK(support::refused_with(lattice.build(), "cross or touch too often"));
}

TEST_CASE("in other tools' exports, faces that share a stretch of border reach each other" *
          ON_REFERENCE_DATA) {
    Random random(54);
    Path path;
    for (const std::string name : {"tiled_rects", "recast_detail", "three_level", "yuka_house"}) {
        CAPTURE(name);
        const auto file = support::reference_file("meshes/exports/" + name + ".txt");
        const Soup soup = read_export(file);
        const Mesh mesh = reference::validated(soup.build());
        CHECK(mesh.repairs().empty() == (name == "yuka_house"));
        check_covers(mesh, soup, 1e-3, random);
        navigation::Pathfinder finder{mesh};
        std::size_t joints = 0;
        for (const auto& face : soup.faces) {
            for (const auto& other : soup.faces) {
                // Two points of one side that the other face covers.
                const auto is_covered = [&](std::size_t side, float share) {
                    return depth_in(other, face[side] +
                                               (face[(side + 1) % face.size()] - face[side]) * share) > -1e-5;
                };
                bool is_joined = false;
                for (std::size_t side = 0; side < face.size(); ++side)
                    is_joined = is_joined || (is_covered(side, 0.4f) && is_covered(side, 0.6f));
                if (!is_joined || &face == &other || depth_in(face, middle_of(face)) < 1e-4 ||
                    depth_in(other, middle_of(other)) < 1e-4)
                    continue;
                CHECK(finder.find_path(middle_of(face), middle_of(other), path) == Reach::complete);
                ++joints;
            }
        }
        CHECK(joints >= soup.faces.size() / 2);
    }
}
