// Formations together: two cross, ten share a gate, an army deploys, and several gather at one point.

#include "examples/support/arguments.hpp"
#include "host.hpp"
#include "picture.hpp"

#include <tactica/core/random.hpp>

#include <glm/trigonometric.hpp>

#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

namespace {

using tactica::Result;
using tactica::formation::Order;
using tactica::formation::State;

constexpr glm::ivec2 field_size(130, 80);
constexpr glm::vec2 centre(65, 40);
constexpr glm::vec2 east(1, 0);

enum class Scene : std::uint8_t { all, crossing, gate, deploy, gathering };

[[nodiscard]] glm::vec2 heading(float degrees) {
    return {std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees))};
}

/// A field with a wall across it and a gate in the wall; with a gate as wide as the field, open ground.
[[nodiscard]] example::GridMap field(int gate_width = field_size.y) {
    example::GridMap map{.width = field_size.x, .height = field_size.y};
    const int gate = (map.height - gate_width) / 2;
    for (int y = 0; y < map.height; ++y) {
        for (int x = 0; x < map.width; ++x) {
            const bool is_wall = x >= 62 && x < 66 && (y < gate || y >= gate + gate_width);
            map.walkable.push_back(is_wall ? 0 : 1);
        }
    }
    return map;
}

/// Plays one scene after another into one replay.
class Show {
public:
    Picture picture{field_size};

    /// Two blocks of 100 whose ways meet half way along.
    Result<> crossing(float degrees) {
        Host host(field());
        for (const glm::vec2 way : {east, heading(degrees)}) {
            const Order order{.goal = centre + 32.0f * way, .facing = way};
            const auto raised = host.raise(
                {.leader = centre - 28.0f * way, .facing = way, .files = 10, .count = 100, .order = order});
            if (!raised) return raised;
        }
        return play("Two formations cross", host);
    }

    Result<> gate(int width) {
        Host host(field(width));
        for (int i = 0; i < 10; ++i) {
            const glm::vec2 start(34 - 10 * (i / 5), 40 + (i % 5 - 2) * 11);
            const Order order{.goal = start + 80.0f * east, .facing = east};
            if (const auto raised = host.raise({.leader = start, .order = order}); !raised) return raised;
        }
        return play("Ten companies pass a gate", host);
    }

    /// Five companies of spearmen and, behind them, three of archers in wide ranks.
    Result<> deploy(tactica::Random& random) {
        Host host(field());
        const std::vector<int> lines{0, 0, 0, 0, 0, 1, 1, 1};
        for (int i = 0; i < 8; ++i) {
            NewCompany company{.leader = {28, 12 + 14 * i}};
            if (i >= 5) company = {.leader = {12, 20 + 20 * (i - 5)}, .files = 12, .count = 24};
            for (int axis = 0; axis < 2; ++axis) company.leader[axis] += random.uniform(-2, 2);
            if (const auto raised = host.raise(company); !raised) return raised;
        }
        if (const auto sent = host.deploy({.goal = {65, 44}, .facing = east, .lines = lines}); !sent)
            return sent;
        if (const auto played = play("An army deploys, with the archers behind", host); !played)
            return played;

        std::vector<glm::vec2> stroke;
        for (int i = 4; i >= -4; --i)
            stroke.push_back(glm::vec2(55, 40) + 55.0f * heading(9.0f * static_cast<float>(i)));
        if (const auto sent = host.deploy({.stroke = stroke, .lines = lines}); !sent) return sent;
        return play("It forms along a drawn front", host, stroke);
    }

    Result<> gathering(tactica::Random& random) {
        Host host(field());
        for (int i = 0; i < 6; ++i) {
            const glm::vec2 way = heading(60 * static_cast<float>(i) + random.uniform(-15, 15));
            const auto raised = host.raise({.leader = centre - random.uniform(24, 34) * way,
                                            .facing = way,
                                            .order = Order{.goal = centre}});
            if (!raised) return raised;
        }
        return play("Six companies are sent to one point", host);
    }

private:
    /// Runs until all stand still, or for two minutes, and shows the end for a second.
    Result<> play(const std::string& name, Host& host, const std::vector<glm::vec2>& front = {}) {
        int ticks = 0;
        do {
            if (const auto ticked = host.tick(); !ticked) return ticked;
            if (ticks++ % 2 == 0) picture.draw(seconds_, name, host, front);
            seconds_ += Host::dt;
        } while (host.count(State::arrived) + host.count(State::blocked) < host.companies.size() &&
                 ticks < 2400);
        picture.draw(seconds_, name, host, front);
        seconds_ += 1;
        std::printf("%-42s %zu of %zu arrived after %5.1f s\n", name.c_str(), host.count(State::arrived),
                    host.companies.size(), ticks * double{Host::dt});
        return {};
    }

    float seconds_ = 0;
};

} // namespace

int main(int argc, char** argv) {
    Scene scene = Scene::all;
    float angle = 90;
    int gate_width = 6;
    example::Arguments arguments(
        "armies", "Formations cross, share a gate, deploy as an army and gather at one point.");
    arguments.choice("--scene", scene, {"all", "crossing", "gate", "deploy", "gathering"}, "what to show");
    arguments.number("--angle", angle, 30, 180, "the degrees between the two that cross");
    arguments.number("--gate", gate_width, 1, 40, "the gate's width in metres");
    if (const auto status = arguments.parse(argc, argv)) return *status;

    const auto shows = [&](Scene each) { return scene == Scene::all || scene == each; };
    tactica::Random random(arguments.seed);
    Show show;
    Result<> played;
    if (shows(Scene::crossing)) played = show.crossing(angle);
    if (played && shows(Scene::gate)) played = show.gate(gate_width);
    if (played && shows(Scene::deploy)) played = show.deploy(random);
    if (played && shows(Scene::gathering)) played = show.gathering(random);
    if (!played) return arguments.refuse(played.error().message);
    if (const auto saved = show.picture.replay.save(arguments.out); !saved)
        return arguments.refuse(saved.error().message);
    return 0;
}
