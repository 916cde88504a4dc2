#include "fixture.hpp"

#include <tactica/core/math.hpp>

namespace {

/// Ids 0 to 5 stand two deep and three wide, facing 6 to 11, who stand twice as far apart, a little aside.
Army facing_blocks(TargetSelection selection) {
    Army army;
    enlist(army, {.selection = selection}, {{0, -1}, {0, 0}, {0, 1}, {-1, -1}, {-1, 0}, {-1, 1}});
    enlist(army, {.team = 1}, {{10, -1}, {10, 1}, {10, 3}, {12, -1}, {12, 1}, {12, 3}});
    return army;
}

} // namespace

TEST_CASE("relative: front meets front and each wing the wing opposite, whichever way they face") {
    for (const float angle : {0.0f, 1.0f, 2.5f, 4.0f}) {
        Army army = facing_blocks(TargetSelection::relative);
        const glm::vec2 turn(tactica::math::cos(angle), tactica::math::sin(angle));
        for (Soldier& unit : army)
            unit.position = tactica::detail::rotated(unit.position, turn) + glm::vec2(70);
        CHECK(targets_of(army) == Ids{6, 7, 8, 9, 10, 11});
    }
}

TEST_CASE("relative: a ragged line is all front, and a lone unit faces the middle of the front") {
    Army army;
    enlist(army, {.radius = 0.5f, .selection = TargetSelection::relative}, {{0, -2}, {-0.05f, 0}, {0, 2}});
    enlist(army, {.team = 1}, {{10, -2}, {10, 0}, {10, 2}, {13, -2}, {13, 0}, {13, 2}});
    CHECK(targets_of(army) == Ids{3, 4, 5});
    army[0].health = army[2].health = 0;
    CHECK(targets_of(army)[1] == 4);
}

TEST_CASE("relative: wide formations map file to file") {
    Army army;
    for (const std::uint32_t team : {0U, 1U}) {
        for (int file = -150; file <= 150; ++file) {
            const auto side = static_cast<float>(team);
            enlist(army, {.team = team, .selection = TargetSelection::relative},
                   {{10 * side, static_cast<float>(file) * (1 + side)}});
        }
    }
    decide(army);
    for (const Soldier& unit : army) CHECK(unit.target == (unit.id + 301) % 602);
}

TEST_CASE("leader: all share the target that the leader selects relatively") {
    Army army = facing_blocks(TargetSelection::leader);
    CHECK(targets_of(army) == Ids(6, 6));
    army[5].is_leader = true;
    CHECK(targets_of(army) == Ids(6, 11));
    army[5].forced_target = 7;
    CHECK(targets_of(army) == Ids(6, 7));
    army[5].health = 0;
    CHECK(targets_of(army)[2] == 6);
}

TEST_CASE("centre and nearby, with ties going to the lowest id") {
    Army army = facing_blocks(TargetSelection::centre);
    CHECK(targets_of(army) == Ids(6, 7));
    army[10].position.x = 11.5f;
    CHECK(targets_of(army) == Ids(6, 10));

    army = facing_blocks(TargetSelection::nearby);
    CHECK(targets_of(army) == Ids{6, 6, 7, 6, 6, 7});
    army[6].id = 99;
    CHECK(targets_of(army) == Ids{99, 7, 7, 99, 7, 7});
}

TEST_CASE("the nearest formation comes first, whether it is given or clustered") {
    Army army;
    enlist(army, {.selection = TargetSelection::centre}, {{0, 0}});
    enlist(army, {.team = 1, .formation = 5}, {{-9, 0}, {-10, 0}, {-11, 0}});
    enlist(army, {.team = 1, .formation = 2}, {{8, 0}, {11, 0}, {14, 0}});
    CHECK(targets_of(army) == Ids{5});
    for (Soldier& unit : army) unit.formation = 0;
    CHECK(targets_of(army) == Ids{4});
    CHECK(targets_of(army, {.clusters_enemies = true}) == Ids{5});
    for (Soldier& unit : army) unit.formation = combat::no_formation;
    CHECK(targets_of(army) == Ids{5});
    CHECK(targets_of(army, {.cluster_distance = 2.9f}) == Ids{4});
}

TEST_CASE("nearby can be kept to the foe formation") {
    Army army;
    enlist(army, {}, {{0, -4}, {0, 0}, {0, 4}});
    enlist(army, {.team = 1, .formation = 1}, {{5, -1}, {5.5f, 1}});
    enlist(army, {.team = 1, .formation = 2}, {{0, 7}});
    CHECK(targets_of(army) == Ids{3, 3, 5});
    CHECK(targets_of(army, {.nearby_keeps_to_foe = true}) == Ids{3, 3, 4});
}

TEST_CASE("focus takes the most damage per second per health among those in range") {
    Army army;
    enlist(army, {.selection = TargetSelection::focus}, {{0, 0}});
    enlist(army, {.team = 1, .cooldown = 1, .health = 100, .damage = 10}, {{1, 0}}); // 0.1
    enlist(army, {.team = 1, .cooldown = 2, .health = 50, .damage = 30}, {{2, 0}});  // 0.3
    enlist(army, {.team = 1, .cooldown = 1, .health = 20, .damage = 5}, {{3, 0}});   // 0.25
    enlist(army, {.team = 1, .cooldown = 1, .health = 1, .damage = 99}, {{6, 0}});   // out of range
    CHECK(targets_of(army) == Ids{2});
    army[3].incoming_damage = 10; // 0.5
    CHECK(targets_of(army, {.focus_stickiness = 0.7f}) == Ids{2});
    CHECK(targets_of(army, {.focus_stickiness = 0.6f}) == Ids{3});
    army[3].incoming_damage = 20;
    CHECK(targets_of(army, {.focus_stickiness = 9}) == Ids{2});
    army[0].range = 0.5f;
    CHECK(targets_of(army) == Ids{1});
}

TEST_CASE("ten units that focus do not spend their shots on one dying enemy") {
    Army army;
    for (int i = 0; i < 10; ++i) enlist(army, {.selection = TargetSelection::focus}, {{0, 0}});
    enlist(army, {.team = 1, .health = 15}, {{1, 0}});
    enlist(army, {.team = 1, .health = 30}, {{2, 0}});
    enlist(army, {.team = 1, .health = 100}, {{3, 0}});
    CHECK(targets_of(army) == Ids{10, 10, 11, 11, 11, 12, 12, 12, 12, 12});

    army[9].selection = TargetSelection::nearby;
    CHECK(targets_of(army) == Ids{10, 11, 11, 11, 12, 12, 12, 12, 12, 10});

    army[9].selection = TargetSelection::focus;
    army.pop_back();
    decide(army);
    for (std::size_t i = 0; i < 10; ++i) CHECK((army[i].firing_at != combat::nobody) == (i < 5));
}

TEST_CASE("stickiness keeps a target until another is that much nearer, or it dies") {
    Army army;
    enlist(army, {.target = 2}, {{0, 0}});
    enlist(army, {.team = 1}, {{3, 0}, {-3.9f, 0}});
    const combat::Settings sticky{.stickiness = 1};
    CHECK(targets_of(army, sticky) == Ids{2});
    SUBCASE("without it") {
        CHECK(targets_of(army) == Ids{1});
    }
    SUBCASE("it walks off") {
        army[2].position.x = -4.1f;
    }
    SUBCASE("it dies") {
        army[2].health = 0;
    }
    SUBCASE("it is removed") {
        army.pop_back();
    }
    SUBCASE("it hides") {
        army[2].seen_by = 0;
    }
    SUBCASE("it changes sides") {
        army[2].team = 0;
    }
    CHECK(targets_of(army, sticky)[0] == 1);
}

TEST_CASE("with no enemy, or none near, units keep formation") {
    Army army;
    enlist(army, {.target = 7, .firing_at = 0, .wanted = {1, 2}, .keeps_formation = false},
           {{0, 0}, {-9, 0}});
    SUBCASE("none") {}
    SUBCASE("dead") {
        enlist(army, {.team = 1, .health = 0}, {{1, 0}});
    }
    SUBCASE("distant") {
        enlist(army, {.team = 1}, {{15.1f, 0}});
    }
    CHECK(decide(army).fighting == 0);
    CHECK(army[0].target == combat::no_target);
    CHECK(army[0].firing_at == combat::nobody);
    CHECK(army[0].keeps_formation);
    CHECK(army[0].wanted == glm::vec2(1, 2));
}

TEST_CASE("a whole formation fights once one unit is near, and artillery fights at its range") {
    Army army;
    enlist(army, {}, {{0, 0}, {-9, 0}});
    enlist(army, {.team = 1}, {{14.9f, 0}});
    CHECK(targets_of(army) == Ids{2, 2});
    army[2].position.x = 40;
    army[0].range = 40;
    CHECK(decide(army).firing == 1);
}

TEST_CASE("allies leave each other alone and share their enemies") {
    Army army;
    enlist(army, {.team = 0}, {{0, 0}});
    enlist(army, {.team = 31}, {{1, 0}});
    enlist(army, {.team = 2}, {{3, 0}});
    combat::Settings settings;
    settings.allies[0] = 1U << 31;
    decide(army, settings);
    CHECK(Ids{army[0].target, army[1].target, army[2].target} == Ids{2, 0, 1});
    settings.allies[combat::most_teams - 1] = 1U << 0;
    decide(army, settings);
    CHECK(army[1].target == 2);
}

TEST_CASE("can_target rules pairs out under every selection, even a whole nearer formation") {
    for (const TargetSelection selection : combat::Repertoire().selections) {
        Army army;
        enlist(army, {.selection = selection}, {{0, 0}, {0, 1}});
        enlist(army, {.team = 1, .formation = 1}, {{2, 0}, {2, 1}});
        enlist(army, {.team = 1, .formation = 2}, {{4, 0}});
        combat::Units units = views_of(army);
        units.can_target = [](std::uint32_t attacker, std::uint32_t target) {
            return attacker == 0 || target == 4;
        };
        decide(units);
        CHECK(army[0].target == 2);
        CHECK(army[1].target == 4);
        CHECK(army[1].firing_at == 4);
        CHECK(army[2].keeps_formation);
    }
}

TEST_CASE("a hidden enemy sways no centre and links no clusters") {
    Army army;
    enlist(army, {.selection = TargetSelection::centre}, {{0, 0}});
    enlist(army, {.team = 1, .formation = combat::no_formation},
           {{6, 0}, {7, 0}, {8, 0}, {11, 0}, {14, 0}, {15, 0}});
    CHECK(targets_of(army) == Ids{4});
    army[4].seen_by = 0b110;
    CHECK(targets_of(army) == Ids{2});
    for (Soldier& unit : army) unit.formation = 0;
    CHECK(targets_of(army) == Ids{3});
}

TEST_CASE("a forced target overrides selection, distance, hold and leash") {
    Army army;
    enlist(army, {.behaviour = Behaviour::hold, .forced_target = 2, .leash = 0}, {{0, 0}});
    enlist(army, {.team = 1}, {{1, 0}, {0, 500}});
    CHECK(targets_of(army) == Ids{2});
    CHECK(army[0].firing_at == combat::nobody);
    CHECK(is_at(army[0].wanted, {0, 2}));
    SUBCASE("until it dies") {
        army[2].health = 0;
    }
    SUBCASE("or hides") {
        army[2].seen_by = 0;
    }
    SUBCASE("and is never the unit itself") {
        army[0].forced_target = 0;
    }
    CHECK(targets_of(army) == Ids{1});
}

TEST_CASE("a tower whose target is out of range fires back, and returns to its order") {
    Army army;
    enlist(army, {.top_speed = 0, .forced_target = 1}, {{0, 0}});
    enlist(army, {.team = 1, .damage = 0}, {{30, 0}, {1, 0}});
    enlist(army, {.team = 1}, {{0, 4}});
    decide(army);
    CHECK((army[0].target == 3 && army[0].firing_at == 3));
    SUBCASE("when the target comes back") {
        army[1].position.x = 4.5f;
        decide(army);
        CHECK(army[0].firing_at == 1);
    }
    SUBCASE("but not without opportunity fire") {
        decide(army, {.opportunity_fire = false});
        CHECK((army[0].target == 1 && army[0].firing_at == combat::nobody));
    }
    SUBCASE("nor if the engine gives no speeds, and moves it itself") {
        combat::Units units = views_of(army);
        units.top_speeds = {};
        units.wanted_velocities = {};
        decide(units);
        CHECK((army[0].target == 1 && army[0].firing_at == combat::nobody));
    }
}

TEST_CASE("a unit under orders strikes an enemy that bars its way, and not one that it passes") {
    Army army;
    enlist(army, {.radius = 0.5f, .range = 0, .forced_target = 1}, {{0, 0}});
    enlist(army, {.team = 1, .radius = 0.5f}, {{30, 0}, {0, 1}});
    decide(army);
    CHECK(army[0].firing_at == combat::nobody);
    army[2].position = {0.9f, 0.5f};
    decide(army);
    CHECK((army[0].target == 1 && army[0].firing_at == 2));
}

TEST_CASE("a unit under orders turns on two enemies that leave it no room, even beyond its leash") {
    Army army;
    enlist(army, {.radius = 0.5f, .range = 0, .forced_target = 1, .anchor = {-20, 0}, .leash = 1}, {{0, 0}});
    enlist(army, {.team = 1, .radius = 0.5f}, {{30, 0}, {0.8f, 0.6f}, {0.9f, -1.5f}});
    CHECK(targets_of(army) == Ids{1});
    army[3].position.y = -1.2f;
    CHECK(targets_of(army) == Ids{2});
    CHECK((!army[0].keeps_formation && army[0].wanted == glm::vec2(0)));
}

TEST_CASE("a unit that holds fire aims, but neither fires nor chases") {
    Army army;
    enlist(army, {.behaviour = Behaviour::overrun, .holds_fire = true}, {{0, 0}});
    enlist(army, {.team = 1}, {{1, 0}});
    CHECK(targets_of(army) == Ids{1});
    CHECK(army[0].firing_at == combat::nobody);
    CHECK(army[0].keeps_formation);
}

TEST_CASE("a unit whose target is out of range fires at the enemy in range nearest it") {
    Army army;
    enlist(army, {.selection = TargetSelection::centre}, {{0, 0}});
    enlist(army, {.team = 1}, {{2, 0}, {4, 0}, {7, 0}, {10, 0}, {12, 0}});
    CHECK(targets_of(army) == Ids{3});
    CHECK(army[0].firing_at == 2);
    decide(army, {.opportunity_fire = false});
    CHECK(army[0].firing_at == combat::nobody);
    CHECK(is_at(army[0].wanted, {2, 0}));
}

TEST_CASE("a custom selection is offered the nearest formation, and its answer is checked") {
    Army army = facing_blocks(TargetSelection::custom);
    army[7].seen_by = 0;
    enlist(army, {.team = 1, .formation = 1}, {{-14, 0}});
    combat::Units units = views_of(army);
    units.select = [](std::uint32_t attacker, std::span<const std::uint32_t> enemies) {
        CHECK(Ids(enemies.begin(), enemies.end()) == Ids{6, 8, 9, 10, 11});
        return std::array<std::uint32_t, 6>{11, 12, 7, 0, 999, combat::nobody}[attacker];
    };
    decide(units);
    CHECK(army[0].target == 11);
    CHECK(army[1].target == 12);
    for (std::size_t i = 2; i < 6; ++i) CHECK(army[i].target == combat::no_target);
}
