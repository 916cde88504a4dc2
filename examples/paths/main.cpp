// Shortest paths across a town that grows. After each new building the mesh is rebuilt and searched again.

#include "examples/support/arguments.hpp"
#include "examples/support/draw_map.hpp"

#include <tactica/core/random.hpp>
#include <tactica/navigation.hpp>

#include <cstdio>

namespace {

using namespace tactica;

constexpr int width = 96;
constexpr int height = 54;
constexpr int travellers = 6;

void place_building(example::GridMap& town, Random& random) {
    const std::size_t left = 6 + random.below(width - 22);
    const std::size_t top = random.below(height - 9);
    const std::size_t right = left + 3 + random.below(8);
    const std::size_t bottom = top + 3 + random.below(8);
    for (std::size_t y = top; y < bottom; ++y) {
        for (std::size_t x = left; x < right; ++x) town.walkable[y * width + x] = 0;
    }
}

void draw_triangles(example::Drawing& drawing, example::Pen pen, const navigation::Mesh& mesh) {
    for (std::size_t i = 0; i < mesh.triangle_count(); ++i) {
        const auto [a, b, c] = mesh.triangle(i);
        drawing.path(pen, std::array{a, b, c, a});
    }
}

} // namespace

int main(int argc, char** argv) {
    int buildings = 30;
    float radius = 0.7f;
    example::Arguments arguments("paths", "Finds shortest paths across a town while buildings go up.");
    arguments.number("--buildings", buildings, 1, 100, "how many go up");
    arguments.number("--radius", radius, 0, 2, "the travellers' radius, in cells");
    if (const auto status = arguments.parse(argc, argv)) return *status;

    example::Replay replay({.title = "Paths", .high = {width, height}});
    const auto building_pen = replay.add({.name = "building", .colour = example::colour::slate});
    const auto mesh_pen = replay.add({.name = "mesh", .colour = example::colour::blue, .opacity = 0.2f});
    const auto complete_pen = replay.add({.name = "complete path", .colour = example::colour::yellow});
    const auto partial_pen = replay.add({.name = "partial path", .colour = example::colour::red});

    example::GridMap town{width, height, std::vector<std::uint8_t>(std::size_t{width} * height, 1)};
    Random random(arguments.seed);
    navigation::Mesh mesh;
    navigation::Pathfinder finder{mesh};
    Path path;
    int complete = 0;
    for (int built = 1; built <= buildings; ++built) {
        place_building(town, random);
        auto rebuilt = navigation::Mesh::from_grid(
            {.width = width, .height = height, .walkable = town.walkable, .agent_radius = radius});
        if (!rebuilt) return arguments.refuse(rebuilt.error().message);
        mesh = *std::move(rebuilt); // the finder follows

        auto& frame =
            replay.frame(static_cast<float>(built) / 2, std::to_string(mesh.triangle_count()) + " triangles");
        example::draw(frame, building_pen, town);
        draw_triangles(frame, mesh_pen, mesh);
        complete = 0;
        for (int i = 0; i < travellers; ++i) {
            const float y = (static_cast<float>(i) + 0.5f) * height / travellers;
            const bool arrives = finder.find_path({3, y}, {width - 3, height - y}, path) == Reach::complete;
            complete += arrives ? 1 : 0;
            frame.path(arrives ? complete_pen : partial_pen, path.points);
        }
    }

    std::printf("With %d buildings the mesh has %zu triangles, and %d of %d paths get across.\n", buildings,
                mesh.triangle_count(), complete, travellers);
    const auto written = replay.save(arguments.out);
    return written ? 0 : arguments.refuse(written.error().message);
}
