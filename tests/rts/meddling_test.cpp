#include "tests/rts/scene.hpp"

#include <tactica/core/random.hpp>

namespace {

using namespace playing;

/// Random calls, of which `random` alone decides.
void meddle(Scene& scene, tactica::Random& random) {
    const auto point = [&] { return glm::vec2{random.uniform(2, 46), random.uniform(2, 46)}; };
    const auto any_unit = [&] {
        return scene.find(1 + random.below(static_cast<std::uint32_t>(scene.next_id)));
    };
    const std::uint32_t team = random.below(2);
    Ids ids;
    for (std::uint64_t first = 1 + random.below(static_cast<std::uint32_t>(scene.next_id)), id = first;
         id < first + 14; ++id) {
        if (const Unit* unit = scene.find(id); unit != nullptr && unit->team == team) ids.push_back(id);
    }
    Unit* const unit = any_unit();
    if (unit == nullptr) return;
    const std::array stroke{point(), point()};
    const std::array<rts::Order, 9> orders{
        rts::Stop{},           rts::Move{point()},    rts::AttackMove{point()},
        rts::Attack{unit->id}, rts::Hold{},           rts::Patrol{point()},
        rts::Guard{unit->id},  rts::Follow{unit->id}, rts::FormLine{stroke}};
    const std::uint64_t id = unit->id;
    switch (random.below(10)) {
    case 0:
        scene.spawn_block(
            {.kind = static_cast<rts::Kind>(random.below(4)), .team = team, .position = point()}, 2, 1, 4);
        break;
    case 1:
        std::erase_if(scene.units, [&](const Unit& each) { return each.id == id; }),
            sure(scene.world.remove(id));
        break;
    case 2: unit->health = unit->health > 0 ? 0 : 10; break;
    case 3: static_cast<void>(scene.world.group(ids)); break;
    case 4: sure(scene.world.ungroup(ids)); break;
    case 5:
    case 6: scene.queue(ids, orders[random.below(9)]); break;
    default: scene.order(ids, orders[random.below(9)]);
    }
}

TEST_CASE("units come and go with the same results in any array order and on any executor") {
    for (const bool has_map : {false, true}) {
        CAPTURE(has_map);
        Scene plain({.tile_size = 16});
        plain.buries = false;
        plain.add_kind({.speed = 0, .range = 5, .half_extent = {1.5f, 1}});
        if (has_map) plain.lay_map(48, 48);
        if (has_map) plain.build(1, {23, 10, 2, 28});
        for (std::uint32_t i = 0; i < 8; ++i)
            plain.muster(parties[i / 2 % 2], {.kind = i < 4 ? plain.sword : plain.bow,
                                              .team = i % 2,
                                              .position = {12 + 24 * (i % 2), 6 + 5 * i}});
        Scene shuffled = plain;
        tactica::Random first(5), second(5), order(6);
        support::ShuffledExecutor executor;
        for (int tick = 0; tick < 1200; ++tick) {
            if (tick % 4 == 0) meddle(plain, first), meddle(shuffled, second);
            order.shuffle(shuffled.units);
            plain.step_on(plain.ground());
            shuffled.tick(executor);
            const auto is_same = [&](const Unit& unit) {
                const Unit& twin = *shuffled.find(unit.id);
                return unit.position == twin.position && unit.facing == twin.facing &&
                       unit.health == twin.health;
            };
            REQUIRE(std::all_of(plain.units.begin(), plain.units.end(), is_same));
            REQUIRE(std::ranges::equal(plain.world.events(), shuffled.world.events(), {}, &rts::Event::unit,
                                       &rts::Event::unit));
        }
        CHECK(plain.shots.size() > 10);
        CHECK(plain.events.size() > 10);
    }
}

TEST_CASE("once random calls end, and patrols with them, everything comes to rest on the ground") {
    for (std::uint32_t seed = 0; seed < 4; ++seed) {
        CAPTURE(seed);
        Scene scene;
        scene.dt = 0.05f;
        scene.buries = false;
        tactica::Random random(seed);
        if (seed % 2 == 0) {
            scene.add_kind({.speed = 0, .range = 5, .half_extent = {1.5f, 1}});
        } else {
            scene.add_kind({.speed = 5, .acceleration = 5, .turn_rate = 3, .moves_along_facing = true});
            scene.lay_map(48, 48);
            scene.build(1, {23, 0, 1, 36});
            scene.paint({0, 22, 24, 3}, Scene::water);
        }
        for (std::uint32_t i = 0; i < 8; ++i)
            scene.muster(parties[i / 2 % 2], {.kind = static_cast<rts::Kind>(i % 3),
                                              .team = i % 2,
                                              .position = {12 + 24 * (i % 2), 6 + 5 * i}});
        scene.run(8, [&] { meddle(scene, random); });
        for (Unit& unit : scene.units) unit.health = std::min(unit.health, 3.0f);
        bool has_settled = false;
        for (int round = 0; round < 40 && !has_settled; ++round) {
            Ids patrols;
            for (const Unit& unit : scene.units) {
                if (scene.all_have<rts::Patrol>({unit.id})) patrols.push_back(unit.id);
            }
            scene.order(patrols, rts::Stop{});
            has_settled = scene.settles(5);
        }
        CHECK(has_settled);
        if (scene.map) CHECK(scene.off_ground() < 0.01f);
    }
}

} // namespace
