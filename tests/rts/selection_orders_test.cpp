// Orders as a player gives them: to a mixed selection, along a drawn line, and again and again.

#include "tests/rts/scene.hpp"

namespace {

using namespace playing;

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
