// Formations that meet on the march: in the open, and at gaps.

#include "campaign.hpp"

namespace parade {
namespace {

/// The worst of every tick, over all formations.
struct RankWatch {
    float clearance = 1e9f;
    float misshape = 0;

    explicit RankWatch(Campaign& campaign) {
        campaign.after_tick = [this, &campaign, ticks = 0]() mutable {
            if (++ticks % 4 != 0) return;
            for (const Formation& each : campaign.formations) {
                clearance = std::min(clearance, campaign.clearance(each));
                if (campaign.seconds > 1 && glm::distance(each.leader(), each.orders()[0].goal) > 3)
                    misshape = std::max(misshape, campaign.misshape(each));
            }
        };
    }
};

TEST_CASE("formations that cross or meet keep their ranks and never touch, even with no avoidance") {
    for (const int degrees : {30, 60, 90, 120, 150, 170, 180}) {
        for (const float late : {0.0f, 3.0f}) {
            CAPTURE(degrees);
            CAPTURE(late);
            const float angle = static_cast<float>(degrees) * 0.01745329f;
            const vec2 way(std::cos(angle), std::sin(angle));
            Campaign campaign;
            campaign.avoids = false;
            campaign.raise(40, {-30, 0}).move_to({.goal = {30, 0}});
            campaign.raise(36, way * -(30 + late), way, {.layout = {.units_per_line = late == 0 ? 6 : 12}})
                .move_to({.goal = way * (30 - late)});
            const RankWatch watch(campaign);
            REQUIRE(campaign.finish());
            CHECK(watch.clearance > 0.7f);
            CHECK(watch.misshape < 1);
            CHECK(campaign.seconds < 1.3f * 21);
        }
    }
}

TEST_CASE("four that meet at one crossroads all get through") {
    Campaign campaign;
    for (const vec2 way : {vec2(1, 0), vec2(0, 1), vec2(-1, 0), vec2(0, -1)})
        campaign.raise(24, way * -25.0f, way, {.layout = {.units_per_line = 6}})
            .move_to({.goal = way * 35.0f});
    const RankWatch watch(campaign);
    REQUIRE(campaign.finish());
    CHECK(watch.clearance > 0.75f);
    CHECK(campaign.seconds < 1.5f * 21);
}

TEST_CASE("a fast formation goes round a slow one on its way") {
    Campaign campaign;
    campaign.avoids = false;
    campaign.raise(24, {0, 0}).move_to({.goal = {100, 0}});
    campaign.raise(24, {20, 0}, eastward, {.speed_share = 0.25f}).move_to({.goal = {200, 0}});
    const RankWatch watch(campaign);
    campaign.run(1.2f * 100 / 3);
    CHECK(campaign.formations[0].state() == State::arrived);
    CHECK(watch.clearance > 0.7f);
}

TEST_CASE("of two that meet head-on at a gate, one waits aside until the other is through") {
    for (const int width : {1, 2, 3, 5}) {
        CAPTURE(width);
        Field field(wall_with_gates({29}, width));
        Campaign campaign(&field);
        campaign.raise(24, {24, 30}).move_to({.goal = {88, 30}});
        campaign.raise(24, {79, 30}, -eastward).move_to({.goal = {12, 30}});
        const RankWatch watch(campaign);
        REQUIRE(campaign.finish(50));
        CHECK(watch.clearance > 0.75f);
    }
}

TEST_CASE("in a lane with no room to pass, they push through each other") {
    Field field({{{20, 0}, {80, 27}}, {{20, 33}, {80, 60}}});
    Campaign campaign(&field);
    const Settings narrow{.layout = {.units_per_line = 5}};
    campaign.raise(20, {30, 30}, eastward, narrow).move_to({.goal = {92, 30}});
    campaign.raise(20, {70, 30}, -eastward, narrow).move_to({.goal = {8, 30}});
    CHECK(campaign.finish(60));
}

/// Counts the units that cross the wall of `wall_with_gates`, by the metre of y at which they do.
struct GateWatch {
    std::array<std::size_t, 60> by_metre{};
    float first = 0;
    float last = 0;

    explicit GateWatch(Campaign& campaign) {
        campaign.after_tick = [this, &campaign,
                               is_through = std::vector<bool>(campaign.units.size())]() mutable {
            for (const Unit& unit : campaign.units) {
                if (unit.position.x < 51 || is_through[unit.id]) continue;
                is_through[unit.id] = true;
                ++by_metre.at(static_cast<std::size_t>(unit.position.y));
                last = campaign.seconds;
                if (first == 0) first = last;
            }
        };
    }

    [[nodiscard]] std::size_t between(int from, int to) const {
        return std::accumulate(by_metre.begin() + from, by_metre.begin() + to, std::size_t{0});
    }
};

/// Six companies of 24, three abreast about y = 30, which go 60 m east.
void raise_six_companies(Campaign& campaign) {
    for (int i = 0; i < 6; ++i) {
        const vec2 start(28 - 8 * (i / 3), 21 + 9 * (i % 3));
        campaign.raise(24, start, eastward, {.layout = {.units_per_line = 6}})
            .move_to({.goal = start + vec2(60, 0), .facing = eastward});
    }
}

TEST_CASE("companies merge at a gate and fill its width, so a wider gate is quicker") {
    float slower = 1e9f;
    for (const int width : {2, 4, 8}) {
        CAPTURE(width);
        const int low = 30 - width / 2;
        Field field(wall_with_gates({low}, width));
        Campaign campaign(&field);
        raise_six_companies(campaign);
        const GateWatch watch(campaign);
        REQUIRE(campaign.finish());
        for (const Formation& each : campaign.formations) CHECK(campaign.misshape(each) < 0.35f);
        CHECK(std::ranges::count_if(watch.by_metre, [](std::size_t units) { return units > 0; }) >=
              width - width / 8);
        // Files and lines a metre apart, at 3 m/s.
        const float full_flow = 144 / (3 * static_cast<float>(width));
        CHECK(watch.last - watch.first < 1.6f * full_flow);
        CHECK(watch.last < std::exchange(slower, watch.last));
    }
}

TEST_CASE("a long wait at a door for one is not given up") {
    Field field(wall_with_gates({30}, 1));
    Campaign campaign(&field);
    raise_six_companies(campaign);
    bool was_blocked = false;
    campaign.after_tick = [&] { was_blocked = was_blocked || campaign.count_in(State::blocked) > 0; };
    CHECK(campaign.finish());
    CHECK_FALSE(was_blocked);
}

TEST_CASE("an army splits between two gates, unless the second is too far to be worth it") {
    const auto pass = [](const std::vector<int>& gates) {
        Field field(wall_with_gates(gates, 2));
        Campaign campaign(&field);
        for (int i = 0; i < 4; ++i) {
            const vec2 start(30 - 8 * i, 6);
            campaign.raise(24, start, eastward, {.layout = {.units_per_line = 6}})
                .move_to({.goal = start + vec2(62, 0), .facing = eastward});
        }
        const GateWatch watch(campaign);
        CHECK(campaign.finish());
        return std::pair(watch.last, watch.between(8, 60));
    };
    const auto [one_gate, none] = pass({5});
    const auto [two_gates, by_second] = pass({5, 15});
    CHECK(none == 0);
    CHECK(by_second >= 24);
    CHECK(two_gates < 0.95f * one_gate);
    CHECK(pass({5, 56}).second == 0);
}

TEST_CASE("a formation that may divide takes two gates, and regroups beyond") {
    Field field(wall_with_gates({29, 40}, 2));
    std::array<float, 2> through{};
    for (const bool may_divide : {false, true}) {
        CAPTURE(may_divide);
        Campaign campaign(&field);
        Formation& troop = campaign.raise(100, {22, 30}, eastward,
                                          {.layout = {.units_per_line = 10}, .may_divide = may_divide});
        troop.move_to({.goal = {95, 30}});
        const GateWatch watch(campaign);
        REQUIRE(campaign.finish());
        CHECK(campaign.misshape(troop) < 0.35f);
        CHECK((may_divide ? watch.between(40, 42) > 25 : watch.between(40, 42) == 0));
        CHECK(watch.between(29, 31) > 25);
        through.at(may_divide ? 1 : 0) = watch.last;
    }
    CHECK(through[1] < 0.9f * through[0]);
}

} // namespace
} // namespace parade
