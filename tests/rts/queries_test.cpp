#include "tests/rts/scene.hpp"

#include <string>

namespace {

using namespace playing;
using tactica::DebugCategory;
using tactica::DebugShape;

TEST_CASE("inspect gives a unit's kind, team, group, order and target") {
    Scene scene;
    const Ids ids = scene.muster(Party::group, {.kind = scene.bow, .team = 3});
    const std::uint64_t enemy = scene.spawn({.kind = scene.dummy, .position = {7, 0}});
    scene.order(ids, rts::AttackMove{.goal = {30, 2}, .facing = {0, 3}});
    scene.queue(ids, rts::Guard{enemy});
    scene.run(0.2f);
    const rts::UnitInfo info = scene.info(ids[0]);
    CHECK(info.kind == scene.bow);
    CHECK(info.team == 3);
    CHECK(scene.world.members(info.group.value_or(rts::Group{})).size() == 12);
    CHECK(std::get<rts::AttackMove>(info.order).goal == glm::vec2(30, 2));
    CHECK(std::get<rts::AttackMove>(info.order).facing == glm::vec2(0, 1));
    CHECK(info.queued == 1);
    CHECK(info.activity == Activity::fighting);
    CHECK(info.target == enemy);
    sure(scene.world.remove(enemy));
    CHECK(!scene.info(ids[0]).target);
    CHECK(scene.world.size() == 12);
}

TEST_CASE("a unit that is held up says by whom") {
    Scene scene;
    scene.lay_map(32, 1);
    const Ids walker{scene.spawn({.kind = scene.dummy, .position = {4, 0.5f}})};
    const Ids plug{scene.spawn({.kind = scene.dummy, .position = {8, 0.5f}})};
    scene.order(plug, rts::Hold{});
    scene.order(walker, rts::Move{{28, 0.5f}});
    CHECK(scene.run_until(3, [&] { return scene.all_are(walker, Activity::held_up); }));
    CHECK(scene.info(walker[0]).held_up_by == plug[0]);
    int lines = 0;
    std::vector<std::string> labels;
    scene.world.draw([&](const DebugShape& shape) {
        if (shape.category == DebugCategory::neighbour && shape.end == scene.at(plug[0])) ++lines;
        if (shape.form == DebugShape::Form::label) labels.emplace_back(shape.text);
    });
    CHECK(lines == 1);
    CHECK(labels == std::vector<std::string>{"held_up", "holding"});
}

TEST_CASE("a path leads round the wall to the goal, is drawn with the slots, and is empty at rest") {
    for (const Party party : parties) {
        CAPTURE(party);
        Scene scene;
        scene.lay_map(48, 32);
        scene.build(1, {24, 0, 1, 20});
        const Ids ids = scene.muster(party, {.kind = scene.sword, .position = {10, 6}});
        scene.order(ids, rts::Move{{40, 6}});
        scene.run(1);
        tactica::Path path;
        sure(scene.world.path(ids[0], path));
        REQUIRE(path.points.size() > 2);
        CHECK(glm::distance(path.points.front(), scene.at(ids[0])) < 5);
        CHECK(glm::distance(path.points.back(), glm::vec2(40, 6)) < 0.01f);
        const navigation::MapPathfinder finder(*scene.map);
        for (std::size_t i = 1; i < path.points.size(); ++i)
            CHECK(glm::distance(finder.walk(path.points[i - 1], path.points[i]).end, path.points[i]) < 0.01f);

        std::size_t slots = 0, ends = 0;
        scene.world.draw([&](const DebugShape& shape) {
            if (shape.category == DebugCategory::slot && shape.form == DebugShape::Form::circle) ++slots;
            if (shape.category == DebugCategory::path && shape.end == path.points.back()) ++ends;
        });
        CHECK(slots == (party == Party::group ? 12 : 0));
        CHECK(ends == (party == Party::group ? 1 : 3));
        CHECK(scene.settles(30));
        sure(scene.world.path(ids[0], path));
        CHECK(path.points.empty());
    }
}

TEST_CASE("a shot names both units by id and by row, and is drawn as a target") {
    Scene scene;
    const std::uint64_t archer = scene.spawn({.kind = scene.bow});
    const std::uint64_t enemy = scene.spawn({.kind = scene.dummy, .team = 1, .position = {5, 0}});
    std::swap(scene.units[0], scene.units[1]);
    scene.tick();
    REQUIRE(scene.world.shots().size() == 1);
    const rts::Shot shot = scene.world.shots()[0];
    CHECK(shot.from == archer);
    CHECK(shot.at == enemy);
    CHECK(shot.from_index == 1);
    CHECK(shot.at_index == 0);
    std::vector<glm::vec2> ends;
    scene.world.draw([&](const DebugShape& shape) {
        if (shape.category == DebugCategory::target) ends.insert(ends.end(), {shape.position, shape.end});
    });
    CHECK(ends == std::vector<glm::vec2>{{0, 0}, {5, 0}});
}

TEST_CASE("the profiler hears of each phase in order, and the report counts their work") {
    for (const bool has_executor : {false, true}) {
        Scene scene({.updates_per_second = 60});
        scene.muster(Party::group, {.kind = scene.sword});
        scene.muster(Party::loose, {.kind = scene.sword, .team = 1, .position = {200, 10}});
        scene.spawn({.kind = scene.sword, .position = {203, 10}});
        support::ShuffledExecutor executor;
        std::vector<rts::Phase> phases;
        const rts::Report report =
            scene.tick_on({}, has_executor ? tactica::ExecutorRef(executor) : tactica::ExecutorRef(),
                          [&](rts::Phase phase) { phases.push_back(phase); });
        REQUIRE(phases.size() == rts::phase_count);
        for (std::size_t i = 0; i < phases.size(); ++i) {
            CHECK(static_cast<std::size_t>(phases[i]) == i);
            CHECK(*rts::name_of(phases[i]) != '\0');
        }
        const auto work = [&](rts::Phase phase) { return report.work[static_cast<std::size_t>(phase)]; };
        for (const rts::Phase phase :
             {rts::Phase::read, rts::Phase::schedule, rts::Phase::avoidance, rts::Phase::write})
            CHECK(work(phase) == 16);
        CHECK(work(rts::Phase::formations) == 12);
        CHECK(work(rts::Phase::loose) == 4);
        CHECK(work(rts::Phase::combat) == 4);
        CHECK(report.planned > 0);
    }
}

TEST_CASE("a dead unit leaves its group and its orders, is in nobody's way, and rises idle") {
    Scene scene;
    scene.buries = false;
    const Ids ids = scene.muster(Party::group, {.kind = scene.sword});
    scene.order(ids, rts::Move{{30, 0}});
    scene.run(2);
    scene.find(ids[2])->health = 0;
    const glm::vec2 grave = scene.at(ids[2]);
    scene.run(0.1f);
    scene.order(ids, rts::Move{{30, 1}});
    CHECK(scene.settles(15));
    CHECK(scene.info(ids[2]).activity == Activity::dead);
    CHECK(!scene.info(ids[2]).group);
    CHECK(scene.events.size() == 11);

    const Ids mourner{scene.spawn({.kind = scene.sword, .position = grave - glm::vec2(3, 0)})};
    scene.order(mourner, rts::Move{grave});
    CHECK(scene.settles(5));
    CHECK(scene.distance(mourner, grave) < 0.2f);
    CHECK(scene.at(ids[2]) == grave);
    scene.find(ids[2])->health = 5;
    CHECK(scene.settles(5));
    CHECK(scene.info(ids[2]).activity == Activity::idle);
    CHECK(scene.distance({ids[2]}, grave) < 1);
    scene.order({ids[2]}, rts::Move{{0, 10}});
    CHECK(scene.settles(10));
    CHECK(scene.each_had({ids[2]}, {Outcome::arrived}));
}

TEST_CASE("units that are left out of a step are removed, and their group ends with the last") {
    Scene scene;
    const Ids ids = scene.muster(Party::group, {.kind = scene.sword});
    const rts::Group group = scene.info(ids[0]).group.value_or(rts::Group{});
    scene.units.resize(5);
    CHECK(scene.tick().removed == 7);
    CHECK(scene.world.members(group).size() == 5);
    scene.units.clear();
    CHECK(scene.tick().removed == 5);
    CHECK(scene.world.size() == 0);
    CHECK(support::refused_with(scene.world.group_settings(group), "there is no group 1"));
    CHECK(scene.info(scene.muster(Party::group, {.kind = scene.sword})[0]).group != group);
}

} // namespace
