#include "tests/rts/scene.hpp"

#include <set>

namespace {

using namespace playing;
namespace combat = tactica::combat;
using tactica::formation::Shape;

rts::Group group_of(const Scene& scene, std::uint64_t id) {
    return scene.info(id).group.value_or(rts::Group{});
}

bool has_members(const Scene& scene, rts::Group group, const Ids& ids) {
    const auto members = scene.world.members(group);
    return std::is_permutation(members.begin(), members.end(), ids.begin(), ids.end());
}

TEST_CASE("a group forms up facing as its members do, and takes a new layout at rest and on the march") {
    Scene scene;
    const Ids ids = scene.spawn_block({.kind = scene.sword, .facing = {0, -1}}, 4, 3, 1.7f);
    const rts::Group group = sure(scene.world.group(ids, {.layout = {.units_per_line = 6}}));
    CHECK(scene.settles(10));
    CHECK(glm::distance(scene.extent(ids), glm::vec2(5, 1)) < 0.4f);
    for (const Unit& unit : scene.units) CHECK(unit.facing.y < -0.99f);

    sure(scene.world.set_group_settings(group, {.layout = {.shape = Shape::line}}));
    CHECK(scene.settles(10));
    CHECK(glm::distance(scene.extent(ids), glm::vec2(11, 0)) < 0.4f);

    scene.order(ids, rts::Move{{0, -70}});
    scene.run(3);
    sure(scene.world.set_group_settings(group, {.layout = {.shape = Shape::column}, .speed_share = 0.5f}));
    scene.run(20);
    CHECK(glm::distance(scene.extent(ids), glm::vec2(0, 11)) < 0.6f);
    CHECK(std::abs(glm::length(scene.units[0].velocity) - 1.5f) < 0.1f);
    CHECK(sure(scene.world.group_settings(group)).speed_share == 0.5f);
    CHECK(scene.events.empty());
}

TEST_CASE("units that already stand in its layout do not move when they become a group") {
    Scene scene;
    const Ids ids = scene.spawn_block({.kind = scene.sword, .position = {7, 3}}, 5, 8);
    const std::vector<Unit> before = scene.units;
    sure(scene.world.group(ids));
    scene.run(3);
    for (const Unit& unit : before) CHECK(glm::distance(scene.at(unit.id), unit.position) < 0.05f);
}

TEST_CASE("groups are split, merged and dissolved at rest, on the march and in a fight") {
    enum class Moment : std::uint8_t { rest, march, fight };
    enum class Change : std::uint8_t { split, merge, dissolve };
    for (const Moment moment : {Moment::rest, Moment::march, Moment::fight}) {
        for (const Change change : {Change::split, Change::merge, Change::dissolve}) {
            CAPTURE(moment);
            CAPTURE(change);
            Scene scene;
            const Ids first = scene.muster(Party::group, {.kind = scene.sword});
            const Ids second = scene.muster(Party::loose, {.kind = scene.sword, .position = {0, 6}});
            const rts::Group old = group_of(scene, first[0]);
            if (moment == Moment::fight)
                scene.spawn_block({.kind = scene.dummy, .team = 1, .position = {12, 0}}, 1, 3, 1, 12);
            if (moment != Moment::rest) scene.order(first, rts::AttackMove{{40, 0}});
            scene.run(4);
            CHECK(scene.any_is(first, Activity::fighting) == (moment == Moment::fight));

            const Ids half(first.begin(), first.begin() + 6);
            const Ids all = change == Change::merge ? joined(first, second) : first;
            if (change == Change::split) CHECK(has_members(scene, sure(scene.world.group(half)), half));
            if (change == Change::merge) CHECK(has_members(scene, sure(scene.world.group(all)), all));
            if (change == Change::dissolve) sure(scene.world.ungroup(scene.world.members(old)));
            CHECK(scene.world.members(old).size() == (change == Change::split ? 6 : 0));
            CHECK(scene.info(first[0]).group.has_value() == (change != Change::dissolve));

            CHECK(scene.settles(45));
            CHECK(scene.units.size() == 15);
            CHECK(scene.each_had(all, std::vector(moment == Moment::rest ? 0U : 1U, Outcome::arrived)));
            CHECK(scene.distance(all, {moment == Moment::rest ? 0 : 40, 0}) < 12);
        }
    }
}

TEST_CASE("an order to some of a group splits them off, and the rest go on") {
    Scene scene;
    const Ids ids =
        scene.muster(Party::group, {.kind = scene.sword}, {.behaviour = combat::Behaviour::bounce});
    const rts::Group old = group_of(scene, ids[0]);
    scene.order(ids, rts::Move{{30, 0}});
    scene.run(2);
    const Ids some(ids.begin(), ids.begin() + 4);
    const Ids rest(ids.begin() + 5, ids.end());
    scene.order(some, rts::Move{{0, 20}});
    scene.order({ids[4]}, rts::Move{{0, -20}});
    CHECK(has_members(scene, old, rest));
    CHECK(has_members(scene, group_of(scene, ids[0]), some));
    CHECK(sure(scene.world.group_settings(group_of(scene, ids[0]))).behaviour == combat::Behaviour::bounce);
    CHECK(!scene.info(ids[4]).group);
    CHECK(scene.settles(20));
    CHECK(scene.each_had(ids, {Outcome::arrived}));
    CHECK(scene.distance(some, {0, 20}) < 3);
    CHECK(scene.distance(rest, {30, 0}) < 4);
}

TEST_CASE("a group's selection and behaviour replace those of its members' kind") {
    for (const bool is_set : {false, true}) {
        Scene scene;
        const Ids ids = scene.spawn_block({.kind = scene.bow}, 1, 8);
        const rts::Group group = sure(scene.world.group(ids));
        scene.spawn_block({.kind = scene.dummy, .team = 1, .position = {6, 0}}, 1, 7, 1, 1e6f);
        scene.run(1);
        if (is_set)
            sure(scene.world.set_group_settings(group, {.selection = combat::TargetSelection::centre,
                                                        .behaviour = combat::Behaviour::overrun}));
        scene.run(2);
        std::set<std::optional<std::uint64_t>> targets;
        for (const std::uint64_t id : ids) targets.insert(scene.info(id).target);
        CHECK((targets.size() <= 3) == is_set);
        CHECK((scene.middle(ids).x > 3) == is_set);
    }
}

TEST_CASE("after a fight, what is left of a group takes up its order and its shape again") {
    Scene scene;
    const Ids ids = scene.spawn_block({.kind = scene.sword}, 4, 6, 1, 6);
    const rts::Group group = sure(scene.world.group(ids, {.layout = {.units_per_line = 6}}));
    scene.spawn_block({.kind = scene.sword, .team = 1, .position = {25, 3}}, 2, 5, 1, 6);
    scene.order(ids, rts::AttackMove{.goal = {60, 0}, .facing = {1, 0}});
    CHECK(scene.settles(70));
    const Ids left(scene.world.members(group).begin(), scene.world.members(group).end());
    CHECK(left.size() < ids.size());
    CHECK(left.size() == scene.units.size());
    CHECK(scene.each_had(left, {Outcome::arrived}));
    const std::size_t lines = (left.size() + 5) / 6;
    CHECK(glm::distance(scene.extent(left), glm::vec2(lines - 1, 5)) < 0.4f);
}

TEST_CASE("idle units fight what comes near, and go back to stand as they stood") {
    for (const Party party : parties) {
        CAPTURE(party);
        Scene scene;
        const Ids ids = scene.muster(party, {.kind = scene.sword, .position = {-10, 0}});
        scene.order(ids, rts::Move{{0, 0}});
        CHECK(scene.settles(10));
        const glm::vec2 place = scene.middle(ids);
        const std::uint64_t enemy = scene.spawn({.kind = scene.dummy, .team = 1, .position = {8, 3}}, 8);
        CHECK(scene.run_until(12, [&] { return scene.find(enemy) == nullptr; }));
        CHECK(scene.settles(15));
        CHECK(glm::distance(scene.middle(ids), place) < 1);
        CHECK(scene.each_had(ids, {Outcome::arrived}));
        if (party == Party::group) CHECK(scene.units[0].facing.x > 0.99f);
    }
}

TEST_CASE("idle units give up an enemy that leaves the chase distance, even if it stays in sight") {
    for (const Party party : parties) {
        CAPTURE(party);
        Scene scene({.chase_distance = 8});
        const Ids ids = scene.muster(party, {.kind = scene.sword});
        CHECK(scene.settles(10));
        const glm::vec2 place = scene.middle(ids);
        const std::uint64_t bait = scene.spawn(
            {.kind = scene.add_kind({.speed = 1, .damage = 0}), .team = 1, .position = {4, 0}}, 1e6f);
        scene.order({bait}, rts::Move{{14, 0}});
        float furthest = 0;
        scene.run(12, [&] { furthest = std::max(furthest, scene.distance(ids, place)); });
        CHECK(furthest > 6);
        CHECK(furthest < (party == Party::group ? 12 : 10));
        CHECK(scene.settles(15));
        CHECK(scene.all_are(ids, Activity::idle));
        CHECK(glm::distance(scene.middle(ids), place) < 1.1f);
    }
}

TEST_CASE("an attack on a unit behind a wall goes round, or ends as blocked if it cannot") {
    for (const Party party : parties) {
        for (const bool shoots : {false, true}) {
            for (const int length : {36, 48}) {
                CAPTURE(party);
                CAPTURE(shoots);
                CAPTURE(length);
                Scene scene;
                scene.lay_map(48, 48);
                scene.build(1, {24, 0, 1, length});
                const Ids ids =
                    scene.muster(party, {.kind = shoots ? scene.bow : scene.sword, .position = {8, 8}});
                const std::uint64_t enemy =
                    scene.spawn({.kind = scene.dummy, .team = 1, .position = {27, 8}}, 5);
                scene.order(ids, rts::Attack{enemy});
                CHECK(scene.settles(60));
                CHECK(scene.each_had(ids, {length == 48 ? Outcome::blocked : Outcome::target_lost}));
                if (length == 48) CHECK(scene.all_are(ids, Activity::blocked));
                if (length == 48) CHECK(scene.shots_of(ids) == 0);
            }
        }
    }
}

TEST_CASE("attackers keep up with a target that flees, and kill it once it stops") {
    for (const Party party : parties) {
        CAPTURE(party);
        Scene scene;
        const Ids ids = scene.muster(party, {.kind = scene.sword});
        const std::uint64_t enemy = scene.spawn(
            {.kind = scene.add_kind({.speed = 3.2f, .damage = 0}), .team = 1, .position = {9, 0}}, 5);
        scene.order({enemy}, rts::Move{{80, 0}});
        scene.order(ids, rts::Attack{enemy});
        scene.run(20);
        CHECK(scene.middle(ids).x > 50);
        CHECK(scene.settles(25));
        CHECK(scene.each_had(ids, {Outcome::target_lost}));
    }
}

TEST_CASE("a group goes on without a member that is stuck, which alone is blocked") {
    Scene scene;
    const Ids ids = scene.muster(Party::group, {.kind = scene.sword});
    const glm::vec2 trap = scene.at(ids[0]);
    scene.order(ids, rts::Move{{30, 0}});
    bool has_waited = false;
    CHECK(scene.run_until(90, [&] {
        scene.find(ids[0])->position = trap;
        has_waited = has_waited || scene.any_is(ids, Activity::waiting_for_group);
        return !scene.events.empty();
    }));
    CHECK(has_waited);
    CHECK(scene.settles(3));
    CHECK(scene.each_had({ids[0]}, {Outcome::blocked}));
    CHECK(scene.all_are({ids[0]}, Activity::blocked));
    CHECK(scene.each_had({ids.begin() + 1, ids.end()}, {Outcome::arrived}));
    scene.order(ids, rts::Move{{30, 0}});
    CHECK(scene.settles(30));
    CHECK(scene.distance(ids, {30, 0}) < 4);
}

TEST_CASE("an attack-move with the behaviour hold stops only for enemies in range") {
    for (const Party party : parties) {
        CAPTURE(party);
        Scene scene;
        const Ids ids =
            scene.muster(party, {.kind = scene.add_kind({.range = 4, .behaviour = combat::Behaviour::hold})});
        const std::uint64_t aside = scene.spawn({.kind = scene.dummy, .team = 1, .position = {15, 9}});
        const std::uint64_t ahead = scene.spawn({.kind = scene.dummy, .team = 1, .position = {30, 0}}, 10);
        scene.order(ids, rts::AttackMove{{50, 0}});
        CHECK(scene.settles(50));
        CHECK(scene.find(aside)->health == 40);
        CHECK(scene.find(ahead) == nullptr);
        CHECK(scene.each_had(ids, {Outcome::arrived}));
    }
}

TEST_CASE("melee marches past enemies across water, and archers shoot them") {
    for (const Party party : parties) {
        for (const bool shoots : {false, true}) {
            CAPTURE(party);
            CAPTURE(shoots);
            Scene scene;
            scene.lay_map(64, 32);
            scene.paint({0, 14, 64, 4}, Scene::water);
            const Ids ids =
                scene.muster(party, {.kind = shoots ? scene.bow : scene.sword, .position = {6, 11}});
            const Ids enemies =
                scene.spawn_block({.kind = scene.sword, .team = 1, .position = {35, 19}}, 4, 1, 6, 4);
            scene.order(ids, rts::AttackMove{{50, 11}});
            CHECK(scene.settles(shoots ? 45 : 24));
            CHECK(scene.each_had(ids, {Outcome::arrived}));
            CHECK(scene.all_are(ids, Activity::idle));
            CHECK(scene.units.size() == ids.size() + (shoots ? 0 : enemies.size()));
        }
    }
}

TEST_CASE("a move ends though enemies that fight hem the unit in") {
    Scene scene;
    scene.dt = 0.05f;
    const rts::Kind kind = scene.add_kind({.range = 0.3f});
    const Ids ids = scene.spawn_block({.kind = kind, .position = {6, 5}}, 3, 2, 1.2f, 1e6f);
    scene.spawn_block({.kind = kind, .team = 1, .position = {21, 5}}, 6, 6, 1.2f, 1e6f);
    scene.order(ids, rts::Move{{50, 5}});
    CHECK(scene.run_until(90, [&] { return scene.all_have<rts::Stop>(ids); }));
    CHECK(scene.events.size() == ids.size());
}

TEST_CASE("groups that are queued to turn back end facing the way that they came") {
    Scene scene;
    const Ids ids = joined(scene.muster(Party::group, {.kind = scene.sword}),
                           scene.muster(Party::group, {.kind = scene.sword, .position = {0, 8}}));
    scene.order(ids, rts::Move{{40, 4}});
    scene.queue(ids, rts::Move{{10, 4}});
    CHECK(scene.settles(45));
    for (const Unit& unit : scene.units) CHECK(unit.facing.x < -0.99f);
}

TEST_CASE("a target whose position is not a number is lost") {
    for (const Party party : parties) {
        Scene scene;
        const Ids ids = scene.muster(party, {.kind = scene.sword});
        const std::uint64_t target = scene.spawn({.kind = scene.dummy, .team = 1, .position = {30, 0}});
        scene.order(ids, rts::Attack{target});
        scene.run(1);
        scene.find(target)->position.x = std::numeric_limits<float>::quiet_NaN();
        scene.run(1);
        CHECK(scene.each_had(ids, {Outcome::target_lost}));
    }
}

TEST_CASE("a group that enemies on hold shut out ends as blocked") {
    Scene scene;
    scene.lay_map(48, 8);
    scene.order(scene.spawn_block({.kind = scene.dummy, .team = 1, .position = {24, 4}}, 2, 10, 0.8f),
                rts::Hold{});
    const Ids ids = scene.muster(Party::group, {.kind = scene.dummy, .position = {12, 4}});
    scene.order(ids, rts::Move{{40, 4}});
    CHECK(scene.run_until(120, [&] { return !scene.events.empty(); }));
    CHECK(scene.settles(40));
    CHECK(scene.each_had(ids, {Outcome::blocked}));
}

} // namespace
