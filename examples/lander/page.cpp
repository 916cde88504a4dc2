#include "examples/lander/page.hpp"

#include "examples/lander/fitness.hpp"
#include "examples/lander/pilot.hpp"
#include "examples/support/draw_neat.hpp"
#include "examples/support/replay.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <array>
#include <cstdio>
#include <numbers>
#include <span>
#include <utility>
#include <vector>

namespace lander {
namespace {

namespace colour = example::colour;
using example::Drawing;
using example::Pen;
using example::Replay;

template <class... Numbers>
std::string formatted(const char* format, Numbers... numbers) {
    std::array<char, 160> text{};
    std::snprintf(text.data(), text.size(), format, numbers...);
    return text.data();
}

template <class Vec>
Replay::Settings frame_for(const World<Vec>& world, const std::string& title) {
    Vec low(-40);
    Vec high(40);
    for (const Planet<Vec>& planet : world.planets()) {
        const float reach = is_3d<Vec> ? planet.full_radius : planet.fade_radius;
        low = glm::min(low, planet.centre - reach);
        high = glm::max(high, planet.centre + reach);
    }
    Replay::Settings settings{.title = title, .low = glm::vec2(low), .high = glm::vec2(high)};
    if constexpr (is_3d<Vec>) settings.z_range = glm::vec2(low.z, high.z);
    return settings;
}

/// Lines of latitude and longitude, which make a ball's shape and turning visible.
void draw_globe(Drawing& drawing, Pen pen, glm::vec3 centre, float radius) {
    constexpr float sixth = std::numbers::pi_v<float> / 6;
    for (int line = 0; line < 6; ++line) {
        const glm::vec2 slant = direction_at(static_cast<float>(line) * sixth);
        std::vector<glm::vec3> meridian;
        std::vector<glm::vec3> parallel;
        for (int i = 0; i <= 36; ++i) {
            const glm::vec2 round = direction_at(static_cast<float>(i) * sixth / 3);
            meridian.push_back(centre + glm::vec3(round.x * slant.x, round.y, round.x * slant.y) * radius);
            parallel.push_back(centre + glm::vec3(slant.x * round.x, slant.y, slant.x * round.y) * radius);
        }
        drawing.path(pen, meridian);
        if (line > 0) drawing.path(pen, parallel);
    }
}

template <class Vec>
class FlightPainter {
public:
    FlightPainter(Replay& replay, const World<Vec>& world, const Cockpit& cockpit)
        : replay_(&replay), world_(&world), has_rays_(cockpit == classic_cockpit),
          has_radar_(cockpit == radar_cockpit), rocket_(replay.add({"rocket", colour::white})),
          flame_(replay.add({"thrust", colour::orange})),
          coast_(replay.add({"if the engine stopped", colour::grey, 0.7f})),
          target_(replay.add({"senses: target", colour::green, 1, false})),
          obstacle_(replay.add({"senses: other ground", colour::red})),
          velocity_(replay.add({has_rays_ ? "senses: nothing" : "senses: velocity", colour::yellow, 0.8f})),
          pull_(replay.add({has_rays_ ? "" : "senses: gravity", colour::pink})),
          radar_(replay.add({has_radar_ ? "senses: asteroid" : "", colour::orange, 1, false})) {}

    void draw_planets() {
        Drawing& backdrop = replay_->backdrop();
        if constexpr (!is_3d<Vec>) {
            const Pen fading = replay_->add({"fading gravity", colour::blue, 0.06f});
            const Pen full = replay_->add({"full gravity", colour::blue, 0.1f});
            for (const Planet<Vec>& planet : world_->planets()) {
                backdrop.disc(fading, planet.centre, planet.fade_radius);
                backdrop.disc(full, planet.centre, planet.full_radius);
            }
        }
        const Pen ground = replay_->add({"", colour::slate});
        const Pen grid = replay_->add({"", colour::grey, 0.35f});
        int number = 0;
        for (const Planet<Vec>& planet : world_->planets()) {
            backdrop.disc(ground, planet.centre, planet.solid_radius);
            if constexpr (is_3d<Vec>) draw_globe(backdrop, grid, planet.centre, planet.solid_radius);
            backdrop.label(rocket_, planet.centre, std::to_string(++number));
        }
    }

    void draw_frame(const Flight<Vec>& flight, const Throttles<Vec>& throttles) {
        const Rocket<Vec>& rocket = flight.rocket;
        Drawing& frame = replay_->frame(static_cast<float>(flight.steps) * dt,
                                        formatted("%zu of 5 landed, speed %.1f, fuel %.0f%s", flight.landings,
                                                  static_cast<double>(length(rocket.body.velocity)),
                                                  static_cast<double>(rocket.fuel),
                                                  rocket.is_destroyed ? ", destroyed" : ""));
        const Planet<Vec>& target = world_->planets()[flight.target()];
        frame.disc(target_, target.centre, target.solid_radius);

        // The camera closes in near the ground, and the rocket keeps its size on screen.
        float altitude = 100;
        for (const Planet<Vec>& planet : world_->planets()) {
            altitude = std::min(altitude, altitude_over(planet, rocket.body.position));
        }
        const float height = 60 + 2.6f * altitude;
        replay_->follow(rocket.body.position, height);

        draw_coast(frame, rocket);
        if (!has_rays_) {
            draw_instruments(frame, flight, height / 8);
        } else if constexpr (!is_3d<Vec>) {
            draw_rays(frame, flight);
        }
        if (has_radar_) draw_radar(frame, flight);
        draw_rocket(frame, rocket, rocket.is_dry() ? Throttles<Vec>{} : throttles, height / 55);
        if (rocket.ground || length(rocket.body.position - trail_.back()) > 2)
            trail_.push_back(rocket.body.position);
    }

    void draw_trail() { replay_->backdrop().path(replay_->add({"flight", colour::blue, 0.6f}), trail_); }

    void draw_asteroids(int steps) {
        const Asteroids<Vec>& asteroids = world_->asteroids;
        if (asteroids.size() == 0) return;
        const Pen pen = replay_->add({"asteroids", 0xb59b82});
        for (std::size_t i = 0; i < asteroids.size(); ++i) {
            example::Track track{.pen = pen, .radius = asteroids.radius(i), .interval = seconds_per_row};
            for (int step = 0; step < steps + steps_per_row; step += steps_per_row) {
                if constexpr (is_3d<Vec>) {
                    track.points.push_back(asteroids.at(step)[i]);
                } else {
                    track.points.emplace_back(asteroids.at(step)[i], 0);
                }
            }
            replay_->add(std::move(track));
        }
    }

private:
    void draw_coast(Drawing& frame, const Rocket<Vec>& rocket) const {
        std::array<Vec, 13> points{};
        const auto coast =
            world_->field.predict({rocket.body.position, rocket.body.velocity, rocket_radius}, 0.25f, points);
        if (coast) frame.path(coast_, std::span(points).first(coast->count));
    }

    void draw_rays(Drawing& frame, const Flight<Vec>& flight) const {
        const Vec from = flight.rocket.body.position;
        for (const Ray& ray : cast_rays(*world_, flight.rocket, flight.target(), flight.steps)) {
            const auto draw = [&](Pen pen, float share) {
                if (share != unseen) frame.line(pen, from, from + ray.direction * (share * ray_length));
            };
            if (ray.target == unseen && ray.obstacle == unseen) draw(velocity_, 1);
            draw(obstacle_, ray.obstacle);
            draw(target_, ray.target);
        }
    }

    void draw_instruments(Drawing& frame, const Flight<Vec>& flight, float scale) const {
        const Vec from = flight.rocket.body.position;
        const Instruments<Vec> instruments = read_instruments(*world_, flight.rocket, flight.target());
        frame.line(velocity_, from, from + instruments.velocity * (scale / 2));
        frame.line(pull_, from, from + instruments.pull * (scale * 0.8f));
        frame.line(obstacle_, from, from + instruments.obstacle * scale);
        frame.line(target_, from, from + instruments.target * scale);
    }

    /// A ring round the asteroid that the radar reports, wider the greater its threat.
    void draw_radar(Drawing& frame, const Flight<Vec>& flight) const {
        const Asteroids<Vec>& asteroids = world_->asteroids;
        const Approach<Vec> approach = worst_approach(asteroids, flight.rocket.body, flight.steps);
        if (approach.threat == 0) return;
        frame.disc(radar_, asteroids.at(flight.steps)[approach.asteroid],
                   asteroids.radius(approach.asteroid) + 1 + 4 * approach.threat);
    }

    void draw_rocket(Drawing& frame, const Rocket<Vec>& rocket, const Throttles<Vec>& throttles,
                     float size) const {
        const Vec nose = rocket.attitude.nose;
        const Vec centre = rocket.body.position + nose * (size / 3);
        const auto flame = [&](Vec nozzle, Vec direction, float reach) {
            if (reach > size / 20) frame.dart(flame_, nozzle + direction * (reach / 2), reach, direction);
        };
        const Vec tip = centre + nose * (size / 2);
        // A cone has no notch in its base for the flame to sit in.
        flame(centre - nose * (is_3d<Vec> ? size : size / 2), -nose, throttles.main * size * 0.8f);
        for (std::size_t side = 0; side < side_count<Vec>; ++side) {
            flame(tip, -rocket.attitude.sides[side], throttles.toward[side] * size * 0.4f);
            flame(tip, rocket.attitude.sides[side], throttles.away[side] * size * 0.4f);
        }
        frame.dart(rocket.is_destroyed ? obstacle_ : rocket_, centre, size, nose);
    }

    Replay* replay_;
    const World<Vec>* world_;
    bool has_rays_, has_radar_;
    Pen rocket_, flame_, coast_, target_, obstacle_, velocity_, pull_, radar_;
    std::vector<Vec> trail_{Vec(0)};
};

example::Chart chart_of(const std::vector<Progress>& curve) {
    example::Chart chart{.title = "Training",
                         .x_label = "generation",
                         .y_label = "fitness",
                         .is_logarithmic = true,
                         .series = {{"best", colour::green}, {"mean", colour::blue}}};
    for (std::size_t i = 0; i < curve.size(); ++i) {
        chart.series[0].points.emplace_back(i + 1, curve[i].best);
        chart.series[1].points.emplace_back(i + 1, curve[i].mean);
    }
    return chart;
}

/// Of the inputs and then the outputs, which is the order of their ids.
std::vector<std::string> terminal_names(const Cockpit& cockpit) {
    std::vector<std::string> names;
    if (cockpit != classic_cockpit) {
        names.assign(input_names.begin(), input_names.begin() + cockpit.inputs);
        names.insert(names.end(), {"throttle", "steering"});
        return names;
    }
    for (int angle = 0; angle < 360; angle += 60) {
        for (const char* sense : {" target", " obstacle", " cosine"})
            names.push_back(std::to_string(angle) + sense);
    }
    names.insert(names.end(), {"main", "left", "right"});
    return names;
}

void print_touchdowns(const std::vector<Leg>& legs) {
    for (std::size_t i = 0; i < legs.size(); ++i) {
        const Leg& leg = legs[i];
        if (!leg.touchdown) continue;
        const double tilt =
            math::acos(std::clamp(leg.touchdown->uprightness, -1.0f, 1.0f)) * 180 / std::numbers::pi;
        std::printf("Planet %zu: %s at speed %.2f, tilted %.0f degrees, for %.1f fuel\n", i + 1,
                    leg.has_landed() ? "landed" : "crashed", static_cast<double>(leg.touchdown->speed), tilt,
                    static_cast<double>(leg.fuel_used));
    }
}

template <class Vec>
std::string summary_of(const Flight<Vec>& flight, const Cockpit& cockpit) {
    const double score = cockpit == radar_cockpit ? safety_score(flight) : log_fitness(flight);
    const char* ending = flight.is_complete()         ? ""
                         : flight.is_hit()            ? " An asteroid destroyed the rocket."
                         : flight.rocket.is_destroyed ? " The rocket was destroyed."
                         : flight.rocket.is_dry()     ? " The fuel ran out."
                                                      : " The time ran out.";
    return formatted("Landed on %zu of 5 planets in %d s, with %.0f fuel left and a fitness of %.3g.%s",
                     flight.landings, flight.steps / steps_per_second,
                     static_cast<double>(flight.rocket.fuel), math::exp(score), ending);
}

template <class Vec>
Flight<Vec> draw_flight(Replay& replay, const World<Vec>& world, neat::Network& network, Cockpit cockpit) {
    FlightPainter<Vec> painter(replay, world, cockpit);
    painter.draw_planets();
    painter.draw_frame(Flight(world), {});
    Flight flight =
        fly(world, network, Rules::real, [&](const Flight<Vec>& now, const Throttles<Vec>& throttles) {
            if (now.steps % 4 == 0 || now.is_over()) painter.draw_frame(now, throttles);
        });
    painter.draw_trail();
    painter.draw_asteroids(flight.steps);
    return flight;
}

} // namespace

template <class Vec>
tactica::Result<> show_flight(const Pilot& pilot, const World<Vec>& world, const std::string& title,
                              const std::string& path) {
    neat::Network network(pilot.genome);
    const Cockpit cockpit = *cockpit_for<Vec>(network);
    Replay replay(frame_for(world, title));
    const Flight flight = draw_flight(replay, world, network, cockpit);

    print_touchdowns(flight.legs);
    std::printf("%s\n", summary_of(flight, cockpit).c_str());
    replay.note(summary_of(flight, cockpit) + " The rocket is drawn larger than it is." +
                (is_3d<Vec> ? " Drag to turn the view." : ""));
    if (!pilot.curve.empty()) replay.add(chart_of(pilot.curve));
    example::draw_network(replay, pilot.genome.genes(), terminal_names(cockpit));
    return replay.save(path);
}

template tactica::Result<> show_flight(const Pilot&, const World<glm::vec2>&, const std::string&,
                                       const std::string&);
template tactica::Result<> show_flight(const Pilot&, const World<glm::vec3>&, const std::string&,
                                       const std::string&);

} // namespace lander
