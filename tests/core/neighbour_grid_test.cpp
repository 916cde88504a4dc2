#include "tests/support/allocations.hpp"
#include "tests/support/helpers.hpp"

#include <tactica/core/detail/spatial/neighbour_grid.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <vector>

namespace {

using tactica::detail::NeighbourGrid;
using tactica::detail::SlotRun;

template <class Vec>
struct PointCloud {
    static constexpr std::size_t axes = NeighbourGrid<Vec>::axes;
    std::array<std::vector<float>, axes> columns;

    [[nodiscard]] std::size_t size() const { return columns[0].size(); }

    void add(const Vec& point) {
        for (std::size_t axis = 0; axis < axes; ++axis)
            columns[axis].push_back(point[static_cast<int>(axis)]);
    }

    void scatter(tactica::Random& random, int count, const Vec& centre, float reach) {
        for (int i = 0; i < count; ++i) {
            Vec point = centre;
            for (int axis = 0; axis < static_cast<int>(axes); ++axis)
                point[axis] += random.uniform(-reach, reach);
            add(point);
        }
    }

    [[nodiscard]] Vec at(std::size_t index) const {
        Vec point(0);
        for (std::size_t axis = 0; axis < axes; ++axis) point[static_cast<int>(axis)] = columns[axis][index];
        return point;
    }

    [[nodiscard]] bool is_inside(std::size_t index, const Vec& low, const Vec& high) const {
        const Vec point = at(index);
        for (int axis = 0; axis < static_cast<int>(axes); ++axis) {
            if (point[axis] < low[axis] || point[axis] > high[axis]) return false;
        }
        return true;
    }

    void sort_into(NeighbourGrid<Vec>& grid, const Vec& cell_size,
                   const std::uint8_t* skipped = nullptr) const {
        std::array<const float*, axes> pointers{};
        for (std::size_t axis = 0; axis < axes; ++axis) pointers[axis] = columns[axis].data();
        grid.build(pointers, size(), cell_size, skipped);
    }
};

template <class Vec>
std::vector<std::uint32_t> points_visited(const NeighbourGrid<Vec>& grid, const Vec& low, const Vec& high) {
    std::vector<std::uint32_t> found;
    std::uint32_t reached = 0;
    grid.for_each_run(low, high, [&](SlotRun run) {
        REQUIRE((reached <= run.begin && run.begin < run.end && run.end <= grid.size()));
        reached = run.end;
        for (std::uint32_t slot = run.begin; slot < run.end; ++slot) found.push_back(grid.order()[slot]);
    });
    std::sort(found.begin(), found.end());
    return found;
}

} // namespace

TEST_CASE_TEMPLATE("a grid query finds every point in its box, and none over a cell outside", Vec, glm::vec2,
                   glm::vec3) {
    tactica::Random random(5);
    NeighbourGrid<Vec> grid;
    for (const float spread : {0.0f, 3.0f, 40.0f, 1000.0f, 1e9f, 1e30f}) {
        PointCloud<Vec> cloud;
        cloud.scatter(random, 300, Vec(0), spread);
        cloud.scatter(random, 100, Vec(-spread), 5);
        Vec cell(1);
        cell.x = 0.25f;
        cloud.sort_into(grid, cell);
        REQUIRE(grid.size() == cloud.size());
        for (const float reach : {0.0f, 0.7f, 4.0f, 30.0f, spread / 2, 1e37f}) {
            for (int query = 0; query < 20; ++query) {
                const Vec centre = cloud.at(random.below(400));
                const Vec low = centre - reach;
                const Vec high = centre + reach;
                const Vec slack = cell * 1.001f + spread * 1e-6f;
                const auto found = points_visited(grid, low, high);
                int wrong = 0;
                for (std::uint32_t i = 0; i < cloud.size(); ++i) {
                    const bool is_found = std::binary_search(found.begin(), found.end(), i);
                    if (is_found ? !cloud.is_inside(i, low - slack, high + slack)
                                 : cloud.is_inside(i, low, high))
                        ++wrong;
                }
                CHECK(wrong == 0);
            }
        }
    }
}

TEST_CASE("a grid sorts by row, cell and index, and cuts rows at wide gaps") {
    PointCloud<glm::vec2> cloud;
    for (const glm::vec2 point : {glm::vec2(5.9f, 1), glm::vec2(5.1f, 1.5f), glm::vec2(-0.5f, 1),
                                  glm::vec2(900, 1), glm::vec2(7, -0.1f), glm::vec2(support::nan, 0),
                                  glm::vec2(0, 0), glm::vec2(0, support::infinity)}) {
        cloud.add(point);
    }
    const std::array<std::uint8_t, 8> skipped{0, 0, 0, 0, 0, 0, 1, 0};
    NeighbourGrid<glm::vec2> grid;
    CHECK(!support::would_trap([&] { cloud.sort_into(grid, glm::vec2(1), skipped.data()); }));
    CHECK(std::vector(grid.order().begin(), grid.order().end()) == std::vector<std::uint32_t>{4, 2, 0, 1, 3});
    CHECK(grid.slot_of(0) == 2);
    REQUIRE(grid.rows().size() == 3);
    CHECK(grid.rows()[1].begin == 1);
    CHECK(grid.rows()[1].end == 4);

    std::array<float, 5> xs{};
    for (std::size_t slot = 0; slot < grid.size(); ++slot) xs[slot] = cloud.columns[0][grid.order()[slot]];
    CHECK(xs == std::array<float, 5>{7, -0.5f, 5.9f, 5.1f, 900});
}

TEST_CASE("a grid copes with no points, an inverted box, and cells and points at the limits of float") {
    constexpr float largest = (std::numeric_limits<float>::max)();
    NeighbourGrid<glm::vec3> grid;
    CHECK(points_visited(grid, glm::vec3(-1), glm::vec3(1)).empty());
    PointCloud<glm::vec3> cloud;
    cloud.sort_into(grid, glm::vec3(1));
    CHECK(grid.rows().empty());
    for (const float place : {-largest, 0.0f, 1e-40f, largest}) cloud.add(glm::vec3(place));
    for (const float cell : {0.0f, 1e-38f, 1.0f, largest}) {
        cloud.sort_into(grid, glm::vec3(cell));
        CHECK(points_visited(grid, glm::vec3(-support::infinity), glm::vec3(support::infinity)).size() == 4);
        CHECK(points_visited(grid, glm::vec3(largest), glm::vec3(largest)) == std::vector<std::uint32_t>{3});
        CHECK(points_visited(grid, glm::vec3(largest), glm::vec3(-largest)).empty());
    }
}

TEST_CASE("a grid's memory follows the count, and a warm build allocates nothing wherever the points go") {
    tactica::Random random(6);
    const auto bytes_for = [&](int count) {
        NeighbourGrid<glm::vec3> grid;
        PointCloud<glm::vec3> tight;
        PointCloud<glm::vec3> strewn;
        tight.scatter(random, count, glm::vec3(0), 1);
        strewn.scatter(random, count, glm::vec3(0), 1e7f);
        const std::size_t bytes =
            support::bytes_allocated_during([&] { tight.sort_into(grid, glm::vec3(1)); });
        CHECK(support::allocations_during([&] { strewn.sort_into(grid, glm::vec3(1)); }) == 0);
        return bytes;
    };
    CHECK(bytes_for(1000) < 70'000);
    CHECK(bytes_for(10'000) < 700'000);
}
