#include "tests/rts/scene.hpp"

namespace {

using namespace playing;

TEST_CASE("a move ends at its goal, facing as ordered, with one event") {
    for (const Party party : parties) {
        CAPTURE(party);
        Scene scene;
        const Ids ids = scene.muster(party, {.kind = scene.sword});
        scene.order(ids, rts::Move{.goal = {30, 10}, .facing = {0, -5}});
        scene.run(2);
        CHECK(scene.all_have<rts::Move>(ids));
        CHECK(scene.all_are(ids, Activity::moving));
        CHECK(scene.settles(20));
        CHECK(scene.distance(ids, {30, 10}) < 3);
        CHECK(scene.each_had(ids, {Outcome::arrived}));
        CHECK(scene.all_have<rts::Stop>(ids));
        CHECK(scene.all_are(ids, Activity::idle));
        for (const Unit& unit : scene.units) CHECK(unit.facing.y < -0.99f);
    }
}

TEST_CASE("a move passes an enemy by, and an attack-move kills it and goes on") {
    for (const Party party : parties) {
        for (const bool attacks : {false, true}) {
            CAPTURE(party);
            Scene scene;
            const Ids ids = scene.muster(party, {.kind = scene.sword});
            const std::uint64_t enemy =
                scene.spawn({.kind = scene.dummy, .team = 1, .position = {20, 6}}, 10);
            scene.order(ids, attacks ? rts::Order(rts::AttackMove{{50, 0}}) : rts::Order(rts::Move{{50, 0}}));
            CHECK(scene.settles(45));
            CHECK((scene.find(enemy) == nullptr) == attacks);
            CHECK((scene.shots_of(ids) > 0) == attacks);
            CHECK(scene.distance(ids, {50, 0}) < 3);
            CHECK(scene.each_had(ids, {Outcome::arrived}));
        }
    }
}

TEST_CASE("queued goals are visited in turn, however near they are") {
    for (const Party party : parties) {
        CAPTURE(party);
        Scene scene;
        const Ids ids = scene.muster(party, {.kind = scene.sword});
        const std::array<glm::vec2, 4> goals{{{20, 0}, {20, 20}, {20, 23}, {0, 23}}};
        for (const glm::vec2 goal : goals) scene.queue(ids, rts::Move{goal});
        CHECK(scene.info(ids[0]).queued == 3);
        for (std::size_t leg = 0; leg < goals.size(); ++leg) {
            CHECK(scene.run_until(15, [&] { return scene.events.size() >= (leg + 1) * ids.size(); }));
            CHECK(glm::distance(scene.middle(ids), goals[leg]) < 3);
        }
        CHECK(scene.settles(10));
        CHECK(scene.each_had(ids, std::vector(4, Outcome::arrived)));
    }
}

TEST_CASE("an order drops those that wait, and a stop ends a march, with no event") {
    for (const Party party : parties) {
        CAPTURE(party);
        Scene scene;
        const Ids ids = scene.muster(party, {.kind = scene.sword});
        scene.order(ids, rts::Move{{50, 0}});
        scene.queue(ids, rts::Move{{50, 50}});
        scene.run(4);
        const glm::vec2 there = scene.middle(ids);
        scene.order(ids, rts::Stop{});
        CHECK(scene.info(ids[0]).queued == 0);
        CHECK(scene.settles(6));
        CHECK(glm::distance(scene.middle(ids), there) < 1.5f);
        CHECK(scene.events.empty());
    }
}

TEST_CASE("an attack goes past other enemies to its target, and a queued one follows") {
    for (const Party party : parties) {
        CAPTURE(party);
        Scene scene;
        const Ids ids = scene.muster(party, {.kind = scene.sword});
        const std::uint64_t bystander = scene.spawn({.kind = scene.dummy, .team = 1, .position = {15, 6}});
        const std::uint64_t enemy = scene.spawn({.kind = scene.dummy, .team = 1, .position = {40, 0}}, 6);
        const std::uint64_t traitor = scene.spawn({.kind = scene.dummy, .position = {60, 20}}, 6);
        scene.order(ids, rts::Attack{enemy});
        scene.queue(ids, rts::Attack{traitor});
        CHECK(scene.run_until(25, [&] { return scene.find(enemy) == nullptr; }));
        CHECK(scene.settles(30));
        CHECK(scene.find(traitor) == nullptr);
        CHECK(scene.find(bystander)->health == 40);
        CHECK(scene.each_had(ids, {Outcome::target_lost, Outcome::target_lost}));
        CHECK(scene.distance(ids, {60, 20}) < 8);
    }
}

TEST_CASE("an attack is carried through with no engage distance") {
    for (const Party party : parties) {
        Scene scene({.combat = {.engage_distance = 0}});
        const Ids ids = scene.muster(party, {.kind = scene.sword});
        const std::uint64_t enemy = scene.spawn({.kind = scene.dummy, .team = 1, .position = {20, 0}}, 6);
        scene.order(ids, rts::Attack{enemy});
        scene.run(5);
        scene.find(enemy)->position.x += 1.3f;
        CHECK(scene.settles(20));
        CHECK(scene.each_had(ids, {Outcome::target_lost}));
    }
}

TEST_CASE("a unit that takes over an id does not inherit those who were after it") {
    Scene scene;
    const Ids ids = scene.muster(Party::loose, {.kind = scene.sword});
    const std::uint64_t enemy = scene.spawn({.kind = scene.dummy, .team = 1, .position = {40, 0}});
    scene.order(ids, rts::Attack{enemy});
    scene.run(1);
    sure(scene.world.remove(enemy));
    sure(scene.world.add(enemy, {.kind = scene.dummy, .position = {40, 0}}));
    CHECK(scene.settles(4));
    CHECK(scene.each_had(ids, {Outcome::target_lost}));
}

TEST_CASE("units on hold stand, make way for nobody, and fire only at what is in range") {
    for (const Party party : parties) {
        CAPTURE(party);
        Scene scene;
        const Ids ids = scene.muster(party, {.kind = scene.bow});
        scene.order(ids, rts::Hold{});
        const std::vector<Unit> before = scene.units;
        const std::uint64_t enemy =
            scene.spawn({.kind = scene.dummy, .team = 1, .position = {10.5f, 0}}, 1e6f);
        const Ids friends = scene.spawn_block({.kind = scene.dummy, .position = {-10, 0}}, 2, 2);
        scene.order(friends, rts::Move{{6, 0}});
        scene.run(12);
        CHECK(scene.shots_of(ids) == 0);
        CHECK(scene.all_are(ids, Activity::holding));
        CHECK(scene.each_had(friends, {Outcome::arrived}));
        scene.find(enemy)->position.x = 5;
        scene.run(2.5f);
        CHECK(scene.shots_of(ids) == 3 * static_cast<int>(ids.size()));
        for (const Unit& unit : before) CHECK(scene.at(unit.id) == unit.position);
        scene.queue(ids, rts::Move{{-30, 0}});
        CHECK(scene.settles(20));
        CHECK(scene.each_had(ids, {Outcome::arrived}));
    }
}

TEST_CASE("a group forms up before a queued hold") {
    Scene scene;
    const Ids ids = scene.muster(Party::group, {.kind = scene.sword});
    scene.order(ids, rts::Move{.goal = {20, 0}, .facing = {0, 1}});
    scene.queue(ids, rts::Hold{});
    CHECK(scene.settles(20));
    CHECK(scene.all_are(ids, Activity::holding));
    CHECK(glm::distance(scene.extent(ids), glm::vec2(3, 2)) < 0.4f);
}

TEST_CASE("a patrol goes round its points in the order given, fights, and has no events") {
    for (const Party party : parties) {
        CAPTURE(party);
        Scene scene;
        const Ids ids = scene.muster(party, {.kind = scene.sword});
        const std::uint64_t enemy = scene.spawn({.kind = scene.dummy, .team = 1, .position = {20, 10}}, 4);
        scene.order(ids, rts::Patrol{{15, 0}});
        scene.queue(ids, rts::Patrol{{15, 15}});
        const std::array<glm::vec2, 3> points{{{15, 0}, {15, 15}, {0, 0}}};
        for (std::size_t leg = 0; leg < 6; ++leg) {
            const glm::vec2 goal = points[leg % 3];
            const auto heads_there = [&] {
                return glm::distance(std::get<rts::Patrol>(scene.info(ids[0]).order).goal, goal) < 2;
            };
            CHECK(heads_there());
            CHECK(scene.run_until(25, [&] { return !heads_there(); }));
            CHECK(glm::distance(scene.at(ids[0]), goal) < 5);
        }
        CHECK(scene.find(enemy) == nullptr);
        CHECK(scene.events.empty());
        scene.queue(ids, rts::Move{{-20, 0}});
        CHECK(scene.settles(45));
        CHECK(scene.each_had(ids, {Outcome::arrived}));
        CHECK(scene.distance(ids, {-20, 0}) < 3);
    }
}

TEST_CASE("a patrol to the point of an earlier round that a unit is heading for starts a new round") {
    for (const Party party : parties) {
        Scene scene;
        const Ids ids = scene.muster(party, {.kind = scene.sword});
        scene.order(ids, rts::Patrol{{20, 0}});
        scene.queue(ids, rts::Patrol{{20, 20}});
        scene.run(10);
        REQUIRE(std::get<rts::Patrol>(scene.info(ids[0]).order).goal == glm::vec2(20, 20));
        scene.order(ids, rts::Patrol{{20, 20}});
        scene.run(20);
        CHECK(scene.all_have<rts::Patrol>(ids));
    }
}

TEST_CASE("a queue holds 64 orders, also as a patrol goes round") {
    Scene scene;
    const Ids full{scene.spawn({.kind = scene.sword})};
    const Ids other{scene.spawn({.kind = scene.sword, .position = {0, 30}})};
    scene.order(full, rts::Move{{1, 0}});
    for (int i = 0; i < 64; ++i) scene.queue(full, rts::Patrol{{i % 2, 0}});
    scene.run(30, [&] {
        CHECK(scene.info(full[0]).queued == 64);
        CHECK(!scene.world.queue(joined(other, full), rts::Patrol{{5, 5}}));
    });
    CHECK(support::refused_with(scene.world.queue(full, rts::Hold{}), "unit 1 already has 64 queued orders"));
    CHECK(scene.all_have<rts::Stop>(other));
}

TEST_CASE("a guard keeps near its charge and fights for it, and a follower only keeps near") {
    for (const Party party : parties) {
        for (const bool guards : {false, true}) {
            CAPTURE(party);
            CAPTURE(guards);
            Scene scene;
            const Ids ids = scene.muster(party, {.kind = scene.sword});
            const std::uint64_t king =
                scene.spawn({.kind = scene.add_kind({.speed = 2, .damage = 0}), .position = {10, 0}});
            scene.order(ids, guards ? rts::Order(rts::Guard{king}) : rts::Order(rts::Follow{king}));
            scene.order({king}, rts::Move{{40, 20}});
            scene.run(10);
            CHECK(scene.distance(ids, scene.at(king)) < 9);
            CHECK(scene.settles(20));
            CHECK(scene.distance(ids, {40, 20}) < 7);
            const std::uint64_t enemy =
                scene.spawn({.kind = scene.dummy, .team = 1, .position = {44, 24}}, 6);
            scene.run(8);
            CHECK(scene.settles(20));
            CHECK((scene.find(enemy) == nullptr) == guards);
            CHECK(scene.distance(ids, scene.at(king)) < 7);
            CHECK(scene.each_had(ids, {}));
            scene.find(king)->health = 0;
            scene.run(0.2f);
            CHECK(scene.each_had(ids, {Outcome::target_lost}));
        }
    }
}

TEST_CASE("a queued order starts once a follower has caught up") {
    for (const Party party : parties) {
        Scene scene;
        const Ids ids = scene.muster(party, {.kind = scene.sword});
        const std::uint64_t king = scene.spawn({.kind = scene.dummy, .position = {20, 0}});
        scene.order(ids, rts::Follow{king});
        scene.queue(ids, rts::Move{{20, 20}});
        CHECK(scene.run_until(15, [&] { return scene.all_have<rts::Move>(ids); }));
        CHECK(scene.distance(ids, {20, 0}) < 6);
        CHECK(scene.settles(15));
        CHECK(scene.each_had(ids, {Outcome::arrived}));
    }
}

TEST_CASE("units that follow each other, or one of their own group, come to rest") {
    Scene scene;
    const Ids first = scene.muster(Party::group, {.kind = scene.sword});
    const Ids second = scene.muster(Party::group, {.kind = scene.sword, .position = {30, 5}});
    scene.order(first, rts::Follow{second[0]});
    scene.order(second, rts::Follow{first[0]});
    CHECK(scene.settles(30));
    sure(scene.world.group(joined(first, second)));
    CHECK(scene.settles(20));
    CHECK(scene.each_had(joined(first, second), {Outcome::target_lost}));
}

/// Two groups and five loose units, side by side along y.
struct MixedArmy : Scene {
    Ids left = muster(Party::group, {.kind = sword, .position = {0, 8}});
    Ids right = muster(Party::group, {.kind = sword, .position = {0, -8}});
    Ids loose = spawn_block({.kind = sword}, 1, 5);
    Ids all = joined(joined(left, right), loose);
};

TEST_CASE("groups that are sent to one goal stand side by side in their shapes") {
    MixedArmy army;
    army.order(army.all, rts::Move{.goal = {40, 0}, .facing = {1, 0}});
    CHECK(army.settles(30));
    CHECK(army.each_had(army.all, {Outcome::arrived}));
    CHECK(army.distance(army.all, {40, 0}) < 7);
    CHECK(army.middle(army.left).y > army.middle(army.right).y + 4);
    for (const Ids& ids : {army.left, army.right})
        CHECK(glm::distance(army.extent(ids), glm::vec2(2, 3)) < 0.5f);
}

TEST_CASE("a mixed selection forms along a drawn line, at once or queued") {
    for (const bool is_queued : {false, true}) {
        MixedArmy army;
        const std::array<glm::vec2, 2> stroke{{{30, 20}, {30, -20}}};
        if (is_queued) army.order(army.all, rts::Move{{15, 0}});
        army.queue(army.all, rts::FormLine{stroke});
        CHECK(army.settles(40));
        CHECK(army.each_had(army.all, std::vector(is_queued ? 2U : 1U, Outcome::arrived)));
        std::vector<float> places;
        for (const Unit& unit : army.units) {
            CHECK(std::abs(unit.position.x - 30) < 0.5f);
            CHECK(unit.facing.x > 0.99f);
            places.push_back(unit.position.y);
        }
        std::sort(places.begin(), places.end());
        CHECK(places.front() < -19.5f);
        CHECK(places.back() > 19.5f);
        for (std::size_t i = 1; i < places.size(); ++i)
            CHECK(std::abs(places[i] - places[i - 1] - 40.0f / 28) < 0.7f);
        const rts::Group group = army.info(army.left[0]).group.value_or(rts::Group{});
        CHECK(sure(army.world.group_settings(group)).layout.slots.size() == 12);
    }
}

TEST_CASE("a line of one point, or a bent one, is formed too") {
    const std::vector<std::vector<glm::vec2>> strokes{{{20, 0}}, {{20, 12}, {28, 0}, {28, 0}, {20, -12}}};
    for (const std::vector<glm::vec2>& stroke : strokes) {
        MixedArmy army;
        army.order(army.all, rts::FormLine{stroke});
        CHECK(army.settles(60));
        CHECK(army.events.size() == army.all.size());
        CHECK(army.distance(army.all, {20, 0}) < 16);
    }
}

TEST_CASE("deep groups each keep their own piece of a line that bends either way") {
    for (const float bulge : {16.0f, -16.0f}) {
        CAPTURE(bulge);
        Scene scene;
        scene.dt = 1.0f / 15;
        const rts::Kind large = scene.add_kind({.radius = 0.6f, .damage = 0});
        std::vector<Ids> groups;
        Ids all;
        for (int i = 0; i < 4; ++i) {
            groups.push_back(scene.spawn_block(
                {.kind = i == 1 ? large : scene.dummy, .position = {0, 14 * i - 21}}, 5, 8, 1.4f));
            sure(scene.world.group(groups.back()));
            all = joined(all, groups.back());
        }
        const std::array<glm::vec2, 5> stroke{
            {{30, 22}, {30 + 0.8f * bulge, 11}, {30 + bulge, 0}, {30 + 0.8f * bulge, -11}, {30, -22}}};
        scene.order(all, rts::FormLine{stroke});
        REQUIRE(scene.settles(60));
        const auto is_on_stroke = [&](std::uint64_t id) {
            float least = 1e9f;
            for (std::size_t i = 1; i < stroke.size(); ++i)
                least =
                    std::min(least, glm::distance(scene.at(id), tactica::detail::nearest_on_segment(
                                                                    scene.at(id), stroke[i - 1], stroke[i])));
            return least < 0.3f;
        };
        // Each piece is over 12 m long, which is room for seven of the large abreast.
        for (const Ids& ids : groups) CHECK(std::count_if(ids.begin(), ids.end(), is_on_stroke) >= 7);
    }
}

TEST_CASE("an order that is repeated every tick is carried out as if it were given once") {
    const std::array<glm::vec2, 2> stroke{{{20, 20}, {20, -20}}};
    const std::uint64_t other = 30;
    for (const rts::Order& order : std::initializer_list<rts::Order>{
             rts::Move{{20, 5}}, rts::AttackMove{{20, 5}}, rts::Patrol{{10, 0}}, rts::FormLine{stroke},
             rts::Attack{other}, rts::Guard{other}, rts::Follow{other}, rts::Hold{}}) {
        CAPTURE(order.index());
        MixedArmy once;
        REQUIRE(once.spawn({.kind = once.dummy, .position = {15, 15}}, 1e6f) == other);
        MixedArmy often = once;
        once.order(once.all, order);
        often.order(often.all, order);
        once.run(14);
        often.run(14, [&] { often.order(often.all, order); });
        for (const Unit& unit : once.units) CHECK(often.at(unit.id) == unit.position);
        CHECK(often.planned == once.planned);
    }
}

TEST_CASE("an order to where a unit has arrived ends again, and brings back one that has been moved") {
    for (const Party party : parties) {
        Scene scene;
        const Ids ids = scene.muster(party, {.kind = scene.sword});
        for (std::size_t times = 1; times <= 3; ++times) {
            if (times == 3) scene.find(ids[0])->position.y += 10;
            scene.run(0.1f);
            scene.order(ids, rts::Move{{10, 0}});
            CHECK(scene.settles(15));
            CHECK(scene.each_had(ids, std::vector(times, Outcome::arrived)));
            CHECK(scene.distance(ids, {10, 0}) < 3);
        }
    }
}

TEST_CASE("a move to where units had arrived calls them back from a fight") {
    for (const Party party : parties) {
        for (const int ticks : {0, 60}) {
            Scene scene;
            const Ids ids = scene.muster(party, {.kind = scene.sword});
            scene.order(ids, rts::Move{{10, 0}});
            CHECK(scene.settles(10));
            scene.spawn({.kind = scene.dummy, .team = 1, .position = {18, 0}}, 1e6f);
            CHECK(scene.run_until(1, [&] { return scene.all_are(ids, Activity::fighting); }));
            for (int tick = 0; tick < ticks; ++tick) scene.tick();
            scene.order(ids, rts::Move{{10, 0}});
            CHECK(scene.all_have<rts::Move>(ids));
        }
    }
}

TEST_CASE("a goal that moves every tick is kept up with, and a stop every tick moves nobody") {
    for (const Party party : parties) {
        CAPTURE(party);
        Scene scene;
        scene.lay_map(64, 32);
        const Ids ids = scene.muster(party, {.kind = scene.sword, .position = {8, 16}});
        glm::vec2 goal(14, 16);
        scene.run(15, [&] { scene.order(ids, rts::Move{goal += glm::vec2(2, 0) * scene.dt}); });
        CHECK(scene.distance(ids, goal) < 5);
        scene.run(3, [&] { scene.order(ids, rts::Stop{}); });
        const glm::vec2 there = scene.middle(ids);
        scene.run(3, [&] { scene.order(ids, rts::Stop{}); });
        CHECK(glm::distance(scene.middle(ids), there) < 0.01f);
    }
}

} // namespace
