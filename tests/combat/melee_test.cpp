// Units that take places, with avoidance keeping them apart.

#include "field.hpp"
#include "fixture.hpp"

namespace {

using tactica::detail::distance;

/// 300 against 300 in ten ranks, a little out of step and to one side. Ids run file by file, then by rank.
Field two_lines(float health) {
    Field field;
    Soldier like = swordsman;
    like.health = health;
    field.draw_up(like, 30, 10, {-5, 0}, {-1.2f, 0});
    like.team = 1;
    field.draw_up(like, 30, 10, {5, 0.2f}, {1.2f, 0});
    tactica::Random random(1);
    for (Soldier& unit : field.army) {
        for (int axis = 0; axis < 2; ++axis) unit.position[axis] += random.uniform(-0.05f, 0.05f);
    }
    return field;
}

std::size_t count_of(const Army& army, const auto& counts) {
    return static_cast<std::size_t>(std::count_if(army.begin(), army.end(), counts));
}

float share_of_places_used(Field field, float seconds = 18) {
    field.run(seconds);
    return static_cast<float>(field.count_standing_strikers()) / places_round(field.army[0]);
}

/// Twelve swordsmen, then three ranks of `friends` across their way, then an enemy line that holds at x = 47.
Field behind(const Soldier& friends, int files, Town* town = nullptr) {
    Field field{.town = town};
    field.draw_up(swordsman, 4, 3, {33, 40.2f}, {-1, 0});
    field.draw_up(friends, files, 3, {40, 40}, {-1, 0});
    Soldier enemy = swordsman;
    enemy.team = 1;
    enemy.behaviour = Behaviour::hold;
    field.draw_up(enemy, 16, 1, {47, 40}, {1, 0});
    return field;
}

std::size_t strikers_of_twelve(Field& field, float seconds) {
    field.run(seconds);
    return count_of(field.army, [](const Soldier& unit) { return unit.id < 12 && unit.holds_ground; });
}

} // namespace

TEST_CASE("attackers fill the places round a disc and strike standing, from any side") {
    for (const glm::vec2 from : {glm::vec2(-1, 0), glm::vec2(0.6f, 0.8f)}) {
        CHECK(share_of_places_used(siege_of(4, {0, 0}, nullptr, from)) >= 0.88f);
        CHECK(share_of_places_used(siege_of(1.5f, {0, 0}, nullptr, from), 15) >= 0.85f);
    }
}

TEST_CASE("attackers line the walls of a building, with or without orders") {
    Town town(80, {{{36, 36}, {44, 44}}});
    CHECK(share_of_places_used(siege_of(0, {4, 4}, &town)) >= 0.88f);

    Field field = siege_of(0, {4, 4}, &town, {0.54f, -0.72f});
    for (Soldier& unit : field.army) unit.forced_target = combat::no_target;
    CHECK(share_of_places_used(field) >= 0.88f);
}

TEST_CASE("attackers that come from all sides at once waste no room") {
    Field field = siege_of(4, {0, 0}, nullptr);
    tactica::Random random(3);
    for (std::size_t i = 1; i < field.army.size(); ++i) {
        const float angle = random.uniform(0, 6.28f);
        field.army[i].position =
            glm::vec2(40) + glm::vec2(std::cos(angle), std::sin(angle)) * random.uniform(9, 16);
    }
    CHECK(share_of_places_used(field, 12) >= 0.85f);
}

TEST_CASE("where a building stands against a cliff, its other three sides fill and the rest wait") {
    Town town(80, {{{36, 36}, {44, 44}}, {{44, 0}, {80, 80}}});
    Field field = siege_of(0, {4, 4}, &town);
    field.run(18);
    CHECK(field.count_standing_strikers() >= 29); // Of the 34 that fit along 24 metres.
    CHECK(count_of(field.army,
                   [](const Soldier& unit) { return tactica::detail::length(unit.velocity) > 0.1f; }) == 0);
}

TEST_CASE("one who waits takes the place of one who falls, on the far side too") {
    Field field = siege_of(1.5f, {0, 0}, nullptr);
    field.run(12);
    const std::size_t before = field.count_standing_strikers();
    for (Soldier& unit : field.army) {
        if (unit.team == 0 && unit.position.x > 41) unit.health = 0;
    }
    CHECK(count_of(field.army, [](const Soldier& unit) { return unit.health <= 0; }) >= 4);
    field.run(8);
    CHECK(field.count_standing_strikers() + 1 >= before);
}

TEST_CASE("attackers of several sizes and reaches share one target") {
    Field field = siege_of(4, {0, 0}, nullptr);
    for (std::size_t i = 1; i < field.army.size(); ++i) {
        field.army[i].radius = 0.25f + 0.1f * static_cast<float>(i % 3);
        field.army[i].range = i % 5 == 0 ? 0.5f : 0;
    }
    CHECK(share_of_places_used(field) >= 0.75f);
}

TEST_CASE("a few attackers walk straight to the nearest edge") {
    Field field = siege_of(0, {4, 4}, nullptr);
    field.army.resize(3);
    field.army[1].position = {30, 38};
    field.army[2].position = {41, 50};
    field.run(4);
    CHECK(is_at(field.army[1].position, {35.6f, 38}, 0.12f));
    CHECK(is_at(field.army[2].position, {41, 44.4f}, 0.12f));
}

TEST_CASE("units that take places catch an enemy that walks away") {
    Army army;
    enlist(army, {.team = 1, .radius = 0.35f, .health = 1000, .holds_fire = true}, {{3, 0}});
    enlist(army, swordsman, {{0, 0}, {0, 1}, {0, -1}});
    for (int tick = 0; tick < 200; ++tick) {
        decide(army, {}, 0.05f);
        carry_out(army, 0.05f);
        army[0].position.x += 2 * 0.05f;
    }
    CHECK(army[0].health <= 1000 - 15 * 10);
}

TEST_CASE("in 300 against 300 only the front strikes, and the rear ranks stand in their places") {
    Field field = two_lines(1e6f);
    Soldier archer = swordsman;
    archer.range = 40;
    archer.behaviour = Behaviour::hold;
    SUBCASE("by themselves") {}
    SUBCASE("with archers behind them") {
        field.draw_up(archer, 30, 1, {-17, 0}, {-1.2f, 0});
    }
    const Army start = field.army;
    field.run(6);
    CHECK(count_of(field.army, [](const Soldier& unit) { return unit.holds_ground; }) >= 60);
    std::size_t out_of_place = 0;
    for (std::size_t i = 0; i < 600; ++i) {
        if (i % 300 < 90) continue;
        const Soldier& unit = field.army[i];
        const float behind = distance(unit.position, field.army[i - 30].position);
        out_of_place += behind < 1 || behind > 1.8f ||
                        std::abs(unit.position.y - start[i].position.y) > 0.6f ||
                        tactica::detail::length(unit.velocity) > 0.05f;
    }
    CHECK(out_of_place <= 20); // Of 420; the files at the ends feed the flanks.
}

TEST_CASE("a file steps up together when its first man falls") {
    Field field = two_lines(1e6f);
    field.run(5);
    const Army before = field.army;
    field.army[15].health = 0;
    field.run(3);
    CHECK(field.army[45].holds_ground);
    for (std::size_t i = 75; i < 300; i += 30) {
        CHECK(field.army[i].position.x - before[i].position.x > swordsman.radius);
        CHECK(distance(field.army[i + 3].position, before[i + 3].position) < 0.05f);
    }
}

TEST_CASE("the line stays straight and full while a third of each army falls") {
    Field field = two_lines(30);
    field.run(5);
    for (int second = 0; second < 10; ++second) {
        field.run(1);
        CHECK(count_of(field.army, [](const Soldier& unit) {
                  return unit.holds_ground && std::abs(unit.position.x) > 3;
              }) == 0);
    }
    CHECK(count_of(field.army, [](const Soldier& unit) { return unit.health <= 0; }) >= 200);
}

TEST_CASE("melee goes round friends that hold, shoot or are idle, and leaves them standing") {
    Soldier holder = swordsman;
    holder.behaviour = Behaviour::hold;
    Soldier archer = swordsman;
    archer.range = 12;
    Soldier unmarked_archer = archer;
    unmarked_archer.takes_places = false;
    Soldier idler = swordsman;
    idler.holds_fire = true;
    for (const Soldier& friends : {holder, archer, unmarked_archer, idler}) {
        for (const int files : {8, 24}) {
            CAPTURE(files);
            Field field = behind(friends, files);
            const Army before = field.army;
            CHECK(strikers_of_twelve(field, 20) >= 10);
            CHECK(count_of(field.army, [&](const Soldier& unit) {
                      return unit.id >= 12 && distance(unit.position, before[unit.id].position) > 1;
                  }) == 0);
        }
    }
}

TEST_CASE("melee goes round the open end of a line of friends whose nearer end is at a wall") {
    Town town(80, {{{36, 46}, {42, 80}}});
    Soldier holder = swordsman;
    holder.behaviour = Behaviour::hold;
    Field field = behind(holder, 12, &town);
    for (std::size_t i = 0; i < 12; ++i) field.army[i].position.y += 3;
    CHECK(strikers_of_twelve(field, 20) >= 6); // They come in one file, and some queue at the front.
}

TEST_CASE("twenty that hold are not swept off by a hundred") {
    for (const bool takes_places : {false, true}) {
        Field field;
        Soldier like = swordsman;
        like.takes_places = takes_places;
        field.draw_up(like, 10, 10, {0, 0}, {-1, 0});
        like.team = 1;
        like.behaviour = Behaviour::hold;
        field.draw_up(like, 10, 2, {10, 0.1f}, {1, 0});
        const Army before = field.army;
        field.run(12);
        CHECK(count_of(field.army, [&](const Soldier& unit) {
                  return unit.team == 1 && unit.holds_ground &&
                         distance(unit.position, before[unit.id].position) < 0.2f;
              }) == 20);
    }
}

TEST_CASE("a unit ordered at an enemy behind a line fights the line") {
    Field field;
    Soldier like = swordsman;
    like.team = 1;
    like.behaviour = Behaviour::hold;
    field.draw_up(like, 15, 3, {5, 0}, {0.9f, 0});
    like = swordsman;
    like.forced_target = 22;
    field.draw_up(like, 4, 1, {0, 0.3f}, {-1, 0});
    field.run(8);
    float harm = 0;
    for (const Soldier& unit : field.army) harm += unit.team == 1 ? swordsman.health - unit.health : 0;
    CHECK(harm >= 100);
}
