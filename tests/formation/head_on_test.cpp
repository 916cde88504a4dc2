// Two formations that march at each other, with no avoidance to keep their members apart.

#include "campaign.hpp"

namespace parade {
namespace {

/// The first goes east through the origin. The second goes through it at `degrees`, `offset` to its left.
struct Meeting {
    int count = 40;
    int abreast = 10;
    float distance = 50;
    float degrees = 180;
    float offset = 0;
    float second_speed_share = 1;
};

void check_meeting(const Meeting& meeting) {
    CAPTURE(meeting.count);
    CAPTURE(meeting.abreast);
    CAPTURE(meeting.distance);
    CAPTURE(meeting.degrees);
    CAPTURE(meeting.offset);
    const float angle = meeting.degrees * 0.01745329f;
    const vec2 way(std::cos(angle), std::sin(angle));
    const vec2 aside = vec2(-way.y, way.x) * meeting.offset;
    const float half = meeting.distance / 2;
    const auto count = static_cast<std::size_t>(meeting.count);
    Campaign campaign;
    campaign.avoids = false;
    Settings settings{.layout = {.units_per_line = meeting.abreast}};
    campaign.raise(count, {-half, 0}, eastward, settings).move_to({.goal = {half, 0}});
    settings.speed_share = meeting.second_speed_share;
    campaign.raise(count, aside - way * half, way, settings).move_to({.goal = aside + way * half});

    float clearance = 1e9f;
    float misshape = 0;
    campaign.after_tick = [&, ticks = 0]() mutable {
        if (++ticks % 4 != 0) return;
        clearance = std::min(clearance, campaign.clearance(campaign.formations[0]));
        for (const Formation& each : campaign.formations) {
            if (glm::distance(each.leader(), each.orders()[0].goal) > 3)
                misshape = std::max(misshape, campaign.misshape(each));
        }
    };
    REQUIRE(campaign.finish());
    CHECK(clearance > 0.7f);
    CHECK(misshape < 1);
    // Units go at 3 m/s, and take about a second more to set off and halt.
    CHECK(campaign.seconds < 1.3f * (meeting.distance / (3 * meeting.second_speed_share) + 1));
}

TEST_CASE("two formations change places in their ranks, whatever their size and distance") {
    for (const auto& [count, abreast] : {std::pair{10, 5}, {40, 4}, {40, 10}, {60, 20}, {150, 15}}) {
        for (const float widths : {2.5f, 3.5f, 4.5f}) {
            const float size = static_cast<float>(std::max(abreast, count / abreast));
            check_meeting({.count = count, .abreast = abreast, .distance = widths * size});
        }
    }
}

TEST_CASE("formations that meet nearly head-on, or at any angle down to a right one, keep their ranks") {
    for (const float offset : {-0.3f, 0.3f, 2.0f}) check_meeting({.distance = 35, .offset = offset});
    for (const float degrees : {172.0f, 160.0f, 140.0f, 115.0f, 90.0f}) {
        check_meeting({.distance = 25, .degrees = degrees});
        check_meeting({.count = 60, .abreast = 20, .degrees = degrees});
    }
}

TEST_CASE("a fast formation that has passed a slow one does not close in on its flank") {
    check_meeting({.abreast = 4, .distance = 25, .second_speed_share = 0.6f});
    check_meeting({.distance = 35, .second_speed_share = 0.6f});
    check_meeting({.count = 60, .abreast = 20, .distance = 90, .second_speed_share = 0.6f});
}

} // namespace
} // namespace parade
