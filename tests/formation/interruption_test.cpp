// A formation that is held up: by a fight, which ends, or by a line that closes its only way.

#include "campaign.hpp"

namespace parade {
namespace {

/// Takes the first `count` units to a ring about `foe` and keeps them there, whatever they want.
void fight_at(Campaign& campaign, std::size_t count, vec2 foe, float duration) {
    for (const float end = campaign.seconds + duration; campaign.seconds < end;) {
        REQUIRE(campaign.stepper.step(campaign.formations, campaign.views(), campaign.dt));
        for (std::size_t id = 0; id < count; ++id) {
            const float angle = 6.28f * static_cast<float>(id) / static_cast<float>(count);
            const vec2 place = foe + 2.0f * vec2(std::cos(angle), std::sin(angle));
            campaign.units[id].wanted = tactica::detail::limited(place - campaign.units[id].position, 3.0f);
        }
        campaign.move();
    }
}

TEST_CASE("after a fight of any length it takes up its shape and its order again") {
    for (const float duration : {6.0f, 12.0f, 40.0f}) {
        for (const int variant : {0, 1, 2, 3}) {
            CAPTURE(duration);
            CAPTURE(variant);
            const bool marches = variant % 2 == 1;
            const bool foe_flees = variant >= 2;
            Campaign campaign;
            campaign.avoids = campaign.tells = false;
            Formation& troop = campaign.raise(12, {0, 0}, eastward, {.patience = 2});
            campaign.post_line({12, 8}, {12, 9});
            campaign.units[12].team = campaign.units[13].team = 1;
            campaign.run(1);
            const vec2 goal = marches ? vec2(60, 0) : troop.leader();
            if (marches) troop.move_to({.goal = goal});
            fight_at(campaign, 12, {12, 8}, duration);
            campaign.units.pop_back();
            fight_at(campaign, 12, {12, 8}, duration);
            if (duration > 10) CHECK(troop.state() == State::blocked);
            campaign.units.back().position = {-200, 0};
            if (!foe_flees) campaign.units.pop_back();
            campaign.run(2);
            CHECK(campaign.finish(40));
            CHECK(is_close(troop.leader(), goal));
            CHECK(campaign.misshape(troop) < 0.1f);
        }
    }
}

TEST_CASE("a blocked formation is not woken by an enemy that passes by") {
    Campaign campaign;
    campaign.avoids = campaign.tells = false;
    Formation& troop = campaign.raise(12, {0, 0}, eastward, {.patience = 2});
    campaign.post_line({200, 0}, {200, 1});
    campaign.units[12].team = 1;
    troop.move_to({.goal = {60, 0}});
    fight_at(campaign, 12, {5, 0}, 20);
    REQUIRE(troop.state() == State::blocked);
    for (const float x : {10.0f, 200.0f}) {
        campaign.units[12].position.x = x;
        CHECK(campaign.stays_still());
    }
}

TEST_CASE("in a street that firm units close, the leader stops at them and the march soon ends") {
    for (const bool waits : {true, false}) {
        CAPTURE(waits);
        Field field({{{25, 0}, {65, 27}}, {{25, 32}, {65, 60}}});
        Campaign campaign(&field);
        Formation& troop =
            campaign.raise(24, {15, 29.5f}, eastward, {.waits_for_stragglers = waits, .patience = 4});
        campaign.post_line({45, 27.5f}, {45, 31.5f});
        troop.move_to({.goal = {85, 29.5f}});
        campaign.finish(60);
        CHECK(troop.state() == State::blocked);
        // 30 m at 3 m/s, three times its patience, and a little to set off and to stop.
        CHECK(campaign.seconds < 10 + 3 * 4 + 4);
        CHECK(troop.leader().x < 45.5f);
        CHECK(campaign.stays_still());
        campaign.units.resize(24);
        campaign.run(2);
        CHECK(campaign.finish(40));
    }
}

} // namespace
} // namespace parade
