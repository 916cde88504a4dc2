#include "tests/support/helpers.hpp"

#include <tactica/core/detail/spatial/box_tree.hpp>

#include <algorithm>

using namespace tactica;

TEST_CASE("a box tree finds the overlaps and the nearest box that a scan does") {
    Random random(21);
    const auto random_point = [&] {
        const float x = random.uniform(-50, 50);
        return glm::vec2(x, random.uniform(-50, 50));
    };
    for (const std::uint32_t count : {2U, 9U, 64U, 301U}) {
        std::vector<detail::Box> boxes;
        std::vector<std::uint32_t> items(count);
        std::iota(items.begin(), items.end(), 0U);
        for (std::uint32_t i = 0; i < count; ++i) {
            const glm::vec2 centre = random_point();
            boxes.push_back(detail::Box::around(centre, random.uniform(0, 4)));
        }
        const auto box_of = [&](std::uint32_t item) { return boxes[item]; };
        detail::BoxTree tree;
        std::array<std::uint32_t, 2> roots{};
        roots[0] = tree.add(std::span(items).first(count / 2), 4, detail::Split::by_position, box_of);
        roots[1] = tree.add(std::span(items).subspan(count / 2), 3, detail::Split::in_order, box_of);
        const std::uint32_t root = tree.join(roots);
        support::require(tree.validate(root, box_of));

        for (int query = 0; query < 40; ++query) {
            const glm::vec2 point = random_point();
            const detail::Box around = detail::Box::around(point, 9);
            const auto overlaps = [&](std::uint32_t item) { return boxes[item].overlaps(around); };
            std::ptrdiff_t found = 0;
            tree.for_each_overlap(root, around, [&](const detail::BoxNode& leaf) {
                found += std::count_if(tree.items_of(leaf).begin(), tree.items_of(leaf).end(), overlaps);
                return true;
            });
            REQUIRE(found == std::count_if(items.begin(), items.end(), overlaps));

            float least = 1e9f;
            tree.for_each_near(
                root, point, [&](std::uint32_t, float squared) { return squared < least; },
                [&](const detail::BoxNode& leaf) {
                    for (const std::uint32_t item : tree.items_of(leaf))
                        least = std::min(least, boxes[item].squared_distance_to(point));
                });
            float expected = 1e9f;
            for (const detail::Box& box : boxes)
                expected = std::min(expected, box.squared_distance_to(point));
            REQUIRE(least == expected);
        }

        boxes[0].high.x = 1000;
        CHECK(support::refused_with(tree.validate(root, box_of), "does not fit"));
    }
}
