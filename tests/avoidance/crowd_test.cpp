#include "scene.hpp"

#include <doctest/doctest.h>

TEST_CASE("two units exactly head-on pass") {
    scenes::Scene scene{
        .walkers = {{.position = {-5, 0}, .goal = {5, 0}}, {.position = {5, 0}, .goal = {-5, 0}}}};
    CHECK(scene.all_arrive(7));
    CHECK(scene.worst_overlap < 0.01f);
}
