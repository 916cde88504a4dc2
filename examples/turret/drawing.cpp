#include "drawing.hpp"

#include <cmath>
#include <string>
#include <vector>

namespace range {
namespace {

constexpr float booth_width = 2 * field_of_fire + 4;
constexpr float booth_height = 52;
constexpr float booth_floor = 112;
const glm::vec2 mortar_origin(10, 2);

} // namespace

Recorder::Recorder()
    : replay({.title = "Fair aim, and a mortar's two arcs",
              .low = {0, -2},
              .high = {4 * booth_width, booth_floor + booth_height}}),
      gun_(replay.add({.name = "gun", .colour = example::colour::blue})),
      shot_(replay.add({.name = "shot", .colour = example::colour::yellow})),
      target_(replay.add({.name = "target", .colour = example::colour::white})),
      hit_(replay.add({.name = "target just hit", .colour = example::colour::red})),
      low_arc_(replay.add({.name = "low arc", .colour = example::colour::green})),
      high_arc_(replay.add({.name = "high arc", .colour = example::colour::orange})),
      frame_(replay.add({.colour = example::colour::slate, .is_filled = false})),
      text_(replay.add({.colour = example::colour::white})) {
    replay.note(
        "Above, four guns face the same drone: a perfect one, and one for each way of being fair. Below, a "
        "mortar leads a truck on the low and the high arc by turns, and fires once it has turned.");
    replay.backdrop().line(frame_, {0, mortar_origin.y}, {4 * booth_width, mortar_origin.y});
}

void Recorder::record(float seconds, const World& world) {
    example::Drawing& drawing = replay.frame(seconds);
    glm::vec2 origin(booth_width / 2, booth_floor + 3);
    for (const Booth& booth : world.booths) {
        draw_booth(drawing, origin, booth, world.drone);
        origin.x += booth_width;
    }
    draw_mortar(drawing, world.mortar, world.truck);
}

void Recorder::draw_booth(example::Drawing& drawing, glm::vec2 origin, const Booth& booth,
                          const Body& drone) const {
    const glm::vec2 corner(origin.x - field_of_fire - 1, booth_floor);
    drawing.box(frame_, corner, corner + glm::vec2(booth_width - 2, booth_height));
    drawing.label(text_, {origin.x, booth_floor + booth_height - 4},
                  booth.name + ": " + std::to_string(booth.hit_percent()) + "% hit");
    drawing.disc(gun_, origin, 1.5f);
    drawing.line(gun_, origin, origin + booth.facing * 4.0f);
    drawing.disc(booth.since_hit < 0.1f ? hit_ : target_, origin + drone.position, drone_radius);
    for (const Body& bullet : booth.bullets) {
        if (std::abs(bullet.position.x) < field_of_fire) drawing.disc(shot_, origin + bullet.position, 0.45f);
    }
}

void Recorder::draw_mortar(example::Drawing& drawing, const Mortar& mortar, const Body& truck) const {
    example::Pen pen = low_arc_;
    for (const auto& shot : tactica::intercept::solve_all(mortar.problem)) {
        std::vector<glm::vec2> points;
        for (int step = 0; step <= 24; ++step) {
            const float time = shot.time * static_cast<float>(step) / 24;
            points.push_back(mortar_origin + shot.direction * mortar.problem.muzzle_length +
                             shot.velocity * time + mortar.problem.gravity * (time * time / 2));
        }
        drawing.path(pen, points);
        pen = high_arc_;
    }
    drawing.disc(gun_, mortar_origin, 2);
    drawing.line(gun_, mortar_origin, mortar_origin + mortar.turret.facing * mortar.problem.muzzle_length);
    drawing.dart(mortar.since_hit < 0.3f ? hit_ : target_, mortar_origin + truck.position, 2.5f,
                 truck.velocity);
    for (const Body& shell : mortar.shells) drawing.disc(shot_, mortar_origin + shell.position, 0.9f);
    drawing.label(text_, {3.5f * booth_width, 90},
                  "mortar: " + std::to_string(mortar.hits) + " of " + std::to_string(mortar.spent) + " hit");
}

} // namespace range
