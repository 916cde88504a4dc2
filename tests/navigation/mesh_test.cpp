#include "reference.hpp"
#include "tests/support/allocations.hpp"

#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <vector>

using namespace tactica;
using navigation::Mesh;

namespace {

Result<Mesh> mesh_of_faces(const std::vector<glm::vec2>& vertices, const std::vector<std::uint32_t>& indices,
                           const std::vector<std::uint32_t>& counts = {}) {
    return Mesh::from_polygons({.vertices = vertices, .indices = indices, .corner_counts = counts});
}

double area_within(std::span<const Wall> walls) {
    double area = 0;
    for (const Wall& wall : walls)
        area += tactica::detail::cross(glm::dvec2(wall.from), glm::dvec2(wall.to)) / 2;
    return area;
}

} // namespace

TEST_CASE("without a radius, a grid's mesh covers its walkable cells exactly") {
    Random random(1);
    for (int trial = 0; trial < 300; ++trial) {
        const auto map =
            reference::random_map(random, 1 + trial % 19, 1 + trial % 13, static_cast<float>(trial % 8) / 10);
        const Mesh mesh = reference::mesh_of(map);
        const auto cells = static_cast<double>(std::count(map.walkable.begin(), map.walkable.end(), 1));
        CHECK(reference::area_of(mesh) == cells);
        CHECK(area_within(mesh.walls()) == cells);
        for (int y = -1; y <= map.height; ++y) {
            for (int x = -1; x <= map.width; ++x)
                CHECK(mesh.contains(glm::vec2(x, y) + 0.5f) == map.is_walkable(x, y));
        }
    }
}

TEST_CASE("a mesh keeps any agent radius from blocked cells, and no more than its bevels add") {
    // An octagon's corners lie this much farther out than its sides.
    const double bevel = 1 / std::cos(std::numbers::pi / 8);
    const std::array<float, 8> awkward{0.25f, 0.5f, 1, 1.5f, 0.70710678f, 0.35355339f, 1.2071068f, 1e-6f};
    Random random(2);
    for (std::size_t trial = 0; trial < 240; ++trial) {
        const float radius = trial % 2 == 0 ? awkward[trial / 2 % awkward.size()] : random.uniform(0, 2.6f);
        const float cell = trial % 3 == 0 ? 1 : random.uniform(0.1f, 40);
        CAPTURE(trial);
        const auto map = reference::random_map(random, 23, 17, 0.3f / (1 + 6 * radius * radius));
        const Mesh mesh = reference::mesh_of(map, radius * cell, cell);
        const auto clearance_at = [&](glm::vec2 point) {
            return reference::clearance(map, glm::dvec2(point) / double{cell}, 3);
        };
        CHECK(reference::area_of(mesh) == doctest::Approx(area_within(mesh.walls())));
        for (const Wall& wall : mesh.walls()) {
            CHECK(wall.clearance == radius * cell);
            CHECK(clearance_at(wall.from) > radius - 2e-5);
            CHECK(clearance_at((wall.from + wall.to) / 2.0f) < radius * bevel + 1e-4);
        }
        for (int sample = 0; sample < 200; ++sample) {
            const glm::vec2 point = reference::random_point(random, map, cell);
            const double clearance = clearance_at(point);
            CHECK((mesh.contains(point) ? clearance > radius - 2e-5 : clearance < radius * bevel + 1e-4));
        }
    }
}

TEST_CASE("a door stays open to any unit narrower than it") {
    example::GridMap map{512, 7, std::vector<std::uint8_t>(512 * 7, 1)};
    std::fill_n(map.walkable.begin() + 3 * 512, 512, 0);
    map.walkable[3 * 512 + 500] = 1;
    Path path;
    for (const float radius : {0.0f, 0.35f, 0.499f, 0.499999f, 0.5f, 0.6f}) {
        const Mesh mesh = reference::mesh_of(map, radius);
        CHECK(navigation::Pathfinder{mesh}.find_path({1.5f, 1.5f}, {1.5f, 5.5f}, path) ==
              (radius < 0.5f ? Reach::complete : Reach::partial));
    }
}

TEST_CASE("straight walls come whole, with the ground on their left") {
    const Mesh room = reference::mesh_of(reference::map_of({"....", "....", "...."}), 0.5f, 2);
    REQUIRE(room.walls().size() == 4);
    CHECK(area_within(room.walls()) == 7 * 5);

    const Mesh pillar = reference::mesh_of(reference::map_of({"....", ".##.", "...."}), 0.25f);
    CHECK(pillar.walls().size() == 4 + 8);

    const std::vector<glm::vec2> vertices{{1, 0}, {2, 0}, {2, 1}, {1, 1}, {0, 1}, {0, 0}};
    const std::vector<std::uint32_t> indices{0, 1, 2, 3, 0, 3, 4, 5};
    const std::vector<std::uint32_t> counts{4, 4};
    const Mesh pair = support::must(Mesh::from_polygons(
        {.vertices = vertices, .indices = indices, .corner_counts = counts, .agent_radius = 0.3f}));
    REQUIRE(pair.walls().size() == 4);
    CHECK(area_within(pair.walls()) == 2);
    CHECK(pair.walls()[0].clearance == 0.3f);
}

TEST_CASE("a mesh with no ground answers every question with nothing") {
    Path path{{glm::vec2(1)}};
    for (const Mesh& mesh :
         {Mesh(), reference::mesh_of(reference::map_of({"##"})),
          reference::mesh_of(reference::map_of({".."}), 3e38f), support::must(mesh_of_faces({}, {}))}) {
        CHECK(mesh.triangle_count() == 0);
        CHECK(mesh.walls().empty());
        CHECK(!mesh.contains({0.5f, 0.5f}));
        CHECK(!mesh.nearest_point({0.5f, 0.5f}));
        CHECK(mesh.walk({0, 0}, {1, 1}).is_blocked);
        CHECK(mesh.slide({0, 0}, {1, 1}) == glm::vec2(0, 0));
        CHECK(navigation::Pathfinder{mesh}.find_path({0, 0}, {1, 1}, path) == Reach::absent);
        CHECK(path.points.empty());
    }
}

TEST_CASE("a bad grid is refused with its cause") {
    const std::vector<std::uint8_t> cells(6, 1);
    const auto refuses = [](const navigation::Grid& grid, std::string_view cause) {
        return support::refused_with(Mesh::from_grid(grid), cause);
    };
    CHECK(refuses({.width = 0, .height = 2, .walkable = cells}, "width must be from 1 to 8192, got 0"));
    CHECK(refuses({.width = 3, .height = 1 << 30, .walkable = cells}, "height must be from 1 to 8192"));
    CHECK(refuses({.width = 3, .height = 3, .walkable = cells}, "walkable must have 9 elements, got 6"));
    for (const float bad : {-1.0f, support::nan, support::infinity}) {
        CHECK(refuses({.width = 3, .height = 2, .walkable = cells, .cell_size = bad}, "cell_size"));
        CHECK(refuses({.width = 3, .height = 2, .walkable = cells, .agent_radius = bad}, "agent_radius"));
    }
    std::vector<std::uint8_t> chequers(2048 * 2048);
    for (std::size_t cell = 0; cell < chequers.size(); ++cell) chequers[cell] = (cell + cell / 2048) % 2;
    CHECK(refuses({.width = 2048, .height = 2048, .walkable = chequers}, "at most 4194304 corners"));
}

TEST_CASE("faces join in either winding, by index or by position, and at corners in mid-side") {
    // A large clockwise face, whose right side meets two small ones; the upper has its own vertices.
    const std::vector<glm::vec2> vertices{{0, 0}, {0, 4}, {4, 4}, {4, 2}, {4, 0},
                                          {6, 0}, {4, 2}, {6, 4}, {4, 4}};
    const Mesh mesh = support::must(mesh_of_faces(vertices, {0, 1, 2, 3, 4, 4, 5, 3, 6, 7, 8}, {5, 3, 3}));
    CHECK(reference::area_of(mesh) == 20);
    Path path;
    CHECK(navigation::Pathfinder{mesh}.find_path({5, 0.5f}, {5, 3.5f}, path) == Reach::complete);
    CHECK(path.points == std::vector<glm::vec2>{{5, 0.5f}, {4, 2}, {5, 3.5f}});
}

TEST_CASE("corners in mid-side may be rounded either way") {
    Random random(4);
    for (int trial = 0; trial < 500; ++trial) {
        const float angle = random.uniform(0, 7);
        const glm::vec2 turn(math::cos(angle), math::sin(angle));
        const std::array<glm::vec2, 4> ends{{{100, 0}, {109, 1}, {103, 7}, {100, 0}}};
        std::vector<glm::vec2> vertices;
        std::vector<std::uint32_t> indices;
        for (std::size_t side = 0; side < 3; ++side) {
            const std::uint32_t pieces = 1 + random.below(6);
            for (std::uint32_t piece = 0; piece < pieces; ++piece) {
                indices.push_back(static_cast<std::uint32_t>(vertices.size()));
                const float share = static_cast<float>(piece) / static_cast<float>(pieces);
                vertices.push_back(tactica::detail::rotated(
                    glm::vec2(ends[side] + (ends[side + 1] - ends[side]) * share), turn));
            }
        }
        const Mesh mesh =
            support::must(mesh_of_faces(vertices, indices, {static_cast<std::uint32_t>(indices.size())}));
        CHECK(reference::area_of(mesh) == doctest::Approx(30));
        for (const glm::vec2& from : vertices) {
            for (const glm::vec2& to : vertices) CHECK(!mesh.walk(from, to).is_blocked);
        }
    }
}

TEST_CASE("bad faces are refused by number") {
    const std::vector<glm::vec2> vertices{{0, 0}, {4, 0}, {4, 4}, {0, 4}, {3, 1}, {2, 0}, {2, 6}, {0, 0}};
    const auto refuses = [&](const std::vector<std::uint32_t>& indices,
                             const std::vector<std::uint32_t>& counts, std::string_view cause) {
        return support::refused_with(mesh_of_faces(vertices, indices, counts), cause);
    };
    CHECK(refuses({0, 1, 2, 0, 2, 8}, {}, "face 1 uses vertex 8, but there are 8"));
    CHECK(refuses({0, 1, 2, 4}, {4}, "face 0 is concave"));
    CHECK(refuses({0, 1, 3, 2}, {4}, "face 0 is concave or crosses itself"));
    CHECK(refuses({0, 2, 3, 1, 6}, {5}, "face 0 is concave or crosses itself"));
    CHECK(refuses({0, 1, 7, 0, 5, 1}, {}, "face 0 is degenerate, as are all"));
    CHECK(refuses({0, 1}, {}, "3 for each triangle"));
    CHECK(refuses({0, 1, 2, 0, 1}, {3, 2}, "face 1 must have from 3 to 255 corners, got 2"));
    CHECK(refuses({0, 1, 2}, {4}, "add up to 4"));
    CHECK(support::refused_with(mesh_of_faces({{0, 0}, {support::nan, 0}, {1, 1}}, {0, 1, 2}),
                                "vertex 1 must be finite"));
    CHECK(support::refused_with(mesh_of_faces({{0, 0}, {1, 0}, {1, 2e9f}}, {0, 1, 2}), "vertex 2"));
    CHECK(support::refused_with(Mesh::from_polygons({.agent_radius = -1}), "agent_radius"));
    const auto endless = view(5'000'000, [](std::size_t) { return glm::vec2(0); });
    CHECK(support::refused_with(Mesh::from_polygons({.vertices = endless}), "at most 4194304"));
}

TEST_CASE("faces thrown together at random make a mesh whose queries end") {
    Random random(5);
    Path path;
    int built = 0;
    for (int trial = 0; trial < 3000; ++trial) {
        const float scale = std::array{1.0f, 1e-30f, 1e8f}[random.below(3)];
        const auto point = [&] {
            const std::uint32_t cell = random.below(36);
            return glm::vec2(cell % 6, cell / 6) * scale;
        };
        std::vector<glm::vec2> vertices(7);
        std::generate(vertices.begin(), vertices.end(), point);
        std::vector<std::uint32_t> indices;
        for (std::uint32_t face = random.below(7); face < 7; ++face) {
            std::array<std::uint32_t, 7> order{0, 1, 2, 3, 4, 5, 6};
            random.shuffle(order);
            indices.insert(indices.end(), order.begin(), order.begin() + 3);
        }
        const Result<Mesh> mesh = mesh_of_faces(vertices, indices);
        if (!mesh) {
            CHECK(support::refused_with(mesh, "degenerate"));
            continue;
        }
        CHECK(reference::validated(mesh).triangle_count() > 0);
        ++built;
        navigation::Pathfinder finder{*mesh};
        for (int query = 0; query < 10; ++query) {
            const glm::vec2 from = point();
            const glm::vec2 to = point();
            CHECK(finder.find_path(from, to, path) != Reach::absent);
            CHECK(mesh->contains(path.points.back()));
            CHECK(mesh->contains(mesh->walk(from, to).end));
            CHECK(mesh->contains(mesh->slide(from, to)));
        }
    }
    CHECK(built > 2500);
}

TEST_CASE("memory follows the walls, not the area") {
    Random random(6);
    const auto bytes_for = [&](int width, float blocked_share) {
        const auto map = reference::random_map(random, width, 64, blocked_share);
        return support::bytes_allocated_during(
            [&] { CHECK(reference::mesh_of(map, 0.3f).triangle_count() > 0); });
    };
    CHECK(bytes_for(640, 0.1f) < 14 * bytes_for(64, 0.1f));
    CHECK(bytes_for(640, 0) < 2 * bytes_for(64, 0));

    const auto map = reference::random_map(random, 64, 64, 0.1f);
    const Mesh mesh = reference::mesh_of(map);
    const std::size_t copied =
        support::bytes_allocated_during([&] { CHECK(Mesh(mesh).triangle_count() > 0); });
    CHECK(mesh.memory_used() >= copied);
    CHECK(mesh.memory_used() < 2 * copied);
}
