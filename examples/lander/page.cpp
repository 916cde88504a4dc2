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

Replay::Settings frame_for(const World& world, const std::string& title) {
    Replay::Settings settings{.title = title, .low = glm::vec2(-40), .high = glm::vec2(40)};
    for (const Planet& planet : world.settings().planets) {
        settings.low = glm::min(settings.low, planet.centre - planet.fade_radius);
        settings.high = glm::max(settings.high, planet.centre + planet.fade_radius);
    }
    return settings;
}

class FlightPainter {
public:
    FlightPainter(Replay& replay, const World& world, bool has_rays)
        : replay_(&replay), world_(&world), has_rays_(has_rays),
          rocket_(replay.add({"rocket", colour::white})), flame_(replay.add({"thrust", colour::orange})),
          coast_(replay.add({"if the engine stopped", colour::grey, 0.7f})),
          target_(replay.add({"senses: target", colour::green, 1, false})),
          obstacle_(replay.add({"senses: other ground", colour::red})),
          velocity_(replay.add({has_rays ? "senses: nothing" : "senses: velocity", colour::yellow, 0.8f})),
          pull_(replay.add({has_rays ? "" : "senses: gravity", colour::pink})) {}

    void draw_planets() {
        const Pen fading = replay_->add({"fading gravity", colour::blue, 0.06f});
        const Pen full = replay_->add({"full gravity", colour::blue, 0.1f});
        const Pen ground = replay_->add({"", colour::slate});
        Drawing& backdrop = replay_->backdrop();
        const std::vector<Planet>& planets = world_->settings().planets;
        for (const Planet& planet : std::span(planets).first(planet_count)) {
            backdrop.disc(fading, planet.centre, planet.fade_radius);
            backdrop.disc(full, planet.centre, planet.full_radius);
        }
        for (const Planet& planet : planets) backdrop.disc(ground, planet.centre, planet.solid_radius);
        for (std::size_t i = 0; i < planet_count; ++i) {
            backdrop.label(rocket_, planets[i].centre, std::to_string(i + 1));
        }
    }

    void draw_frame(const Flight& flight, const Throttles& throttles) {
        const Rocket& rocket = flight.rocket;
        Drawing& frame = replay_->frame(static_cast<float>(flight.steps) * dt,
                                        formatted("%zu of 5 landed, speed %.1f, fuel %.0f%s", flight.landings,
                                                  static_cast<double>(length(rocket.body.velocity)),
                                                  static_cast<double>(rocket.fuel),
                                                  rocket.is_destroyed ? ", destroyed" : ""));
        const Planet& target = world_->settings().planets[flight.target()];
        frame.disc(target_, target.centre, target.solid_radius);

        // The camera closes in near the ground, and the rocket keeps its size on screen.
        float altitude = 100;
        for (const Planet& planet : world_->settings().planets) {
            altitude = std::min(altitude, altitude_over(planet, rocket.body.position));
        }
        const float height = 60 + 2.6f * altitude;
        replay_->follow(rocket.body.position, height);

        draw_coast(frame, rocket);
        if (has_rays_) {
            draw_rays(frame, flight);
        } else {
            draw_instruments(frame, flight, height / 8);
        }
        draw_rocket(frame, rocket, rocket.is_dry() ? Throttles{} : throttles, height / 55);
        if (rocket.ground || length(rocket.body.position - trail_.back()) > 2)
            trail_.push_back(rocket.body.position);
    }

    void draw_trail() { replay_->backdrop().path(replay_->add({"flight", colour::blue, 0.6f}), trail_); }

private:
    void draw_coast(Drawing& frame, const Rocket& rocket) const {
        std::array<glm::vec2, 13> points{};
        const auto coast =
            world_->predict({rocket.body.position, rocket.body.velocity, rocket_radius}, 0.25f, points);
        if (coast) frame.path(coast_, std::span(points).first(coast->count));
    }

    void draw_rays(Drawing& frame, const Flight& flight) const {
        const glm::vec2 from = flight.rocket.body.position;
        for (const Ray& ray : cast_rays(*world_, flight.rocket, flight.target())) {
            const auto draw = [&](Pen pen, float share) {
                if (share != unseen) frame.line(pen, from, from + ray.direction * (share * ray_length));
            };
            if (ray.target == unseen && ray.obstacle == unseen) draw(velocity_, 1);
            draw(obstacle_, ray.obstacle);
            draw(target_, ray.target);
        }
    }

    void draw_instruments(Drawing& frame, const Flight& flight, float scale) const {
        const glm::vec2 from = flight.rocket.body.position;
        const Instruments instruments = read_instruments(*world_, flight.rocket, flight.target());
        frame.line(velocity_, from, from + instruments.velocity * (scale / 2));
        frame.line(pull_, from, from + instruments.pull * (scale * 0.8f));
        frame.line(obstacle_, from, from + instruments.obstacle * scale);
        frame.line(target_, from, from + instruments.target * scale);
    }

    void draw_rocket(Drawing& frame, const Rocket& rocket, const Throttles& throttles, float size) const {
        const glm::vec2 centre = rocket.body.position + rocket.nose * (size / 3);
        const auto flame = [&](glm::vec2 nozzle, glm::vec2 direction, float reach) {
            if (reach > size / 20) frame.dart(flame_, nozzle + direction * (reach / 2), reach, direction);
        };
        const glm::vec2 tip = centre + rocket.nose * (size / 2);
        flame(centre - rocket.nose * (size / 2), -rocket.nose, throttles.main * size * 0.8f);
        flame(tip, -rocket.left(), throttles.left * size * 0.4f);
        flame(tip, rocket.left(), throttles.right * size * 0.4f);
        frame.dart(rocket.is_destroyed ? obstacle_ : rocket_, centre, size, rocket.nose);
    }

    Replay* replay_;
    const World* world_;
    bool has_rays_;
    Pen rocket_, flame_, coast_, target_, obstacle_, velocity_, pull_;
    std::vector<glm::vec2> trail_{glm::vec2(0)};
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
std::vector<std::string> terminal_names(bool is_classic) {
    if (!is_classic) {
        return {"velocity, side", "velocity, nose", "gravity, side", "gravity, nose",
                "target, side",   "target, nose",   "ground, side",  "ground, nose",
                "target is near", "throttle",       "steering"};
    }
    std::vector<std::string> names;
    for (int angle = 0; angle < 360; angle += 60) {
        for (const char* sense : {" target", " obstacle", " cosine"})
            names.push_back(std::to_string(angle) + sense);
    }
    names.insert(names.end(), {"main", "left", "right"});
    return names;
}

void print_touchdowns(const Flight& flight) {
    for (std::size_t i = 0; i < flight.legs.size(); ++i) {
        const Leg& leg = flight.legs[i];
        if (!leg.touchdown) continue;
        const double tilt = math::acos(leg.touchdown->uprightness) * 180 / std::numbers::pi;
        std::printf("Planet %zu: %s at speed %.2f, tilted %.0f degrees, for %.1f fuel\n", i + 1,
                    leg.has_landed() ? "landed" : "crashed", static_cast<double>(leg.touchdown->speed), tilt,
                    static_cast<double>(leg.fuel_used));
    }
}

std::string summary_of(const Flight& flight) {
    const char* ending = flight.is_complete()         ? ""
                         : flight.rocket.is_destroyed ? " The rocket was destroyed."
                         : flight.rocket.is_dry()     ? " The fuel ran out."
                                                      : " The time ran out.";
    return formatted("Landed on %zu of 5 planets in %d s, with %.0f fuel left and a fitness of %.3g.%s",
                     flight.landings, flight.steps / steps_per_second,
                     static_cast<double>(flight.rocket.fuel), math::exp(log_fitness(flight)), ending);
}

} // namespace

tactica::Result<> show_flight(const Pilot& pilot, const World& world, const std::string& title,
                              const std::string& path) {
    neat::Network network(pilot.genome);
    const bool is_classic = cockpit_for(network) == classic_cockpit;
    Replay replay(frame_for(world, title));
    FlightPainter painter(replay, world, is_classic);
    painter.draw_planets();
    painter.draw_frame(Flight(world), {});
    const Flight flight = fly(world, network, [&](const Flight& now, const Throttles& throttles) {
        if (now.steps % 4 == 0 || now.is_over()) painter.draw_frame(now, throttles);
    });
    painter.draw_trail();

    print_touchdowns(flight);
    std::printf("%s\n", summary_of(flight).c_str());
    replay.note(summary_of(flight) + " The rocket is drawn larger than it is.");
    if (!pilot.curve.empty()) replay.add(chart_of(pilot.curve));
    example::draw_network(replay, pilot.genome.genes(), terminal_names(is_classic));
    return replay.save(path);
}

} // namespace lander
