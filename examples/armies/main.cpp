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
    void crossing(float degrees) {
        Host host(field());
        for (const glm::vec2 way : {east, heading(degrees)}) {
            host.raise(centre - 28.0f * way, way, 10, 100)
                .move_to({.goal = centre + 32.0f * way, .facing = way});
        }
        play("Two formations cross", host);
    }

    void gate(int width) {
        Host host(field(width));
        for (int i = 0; i < 10; ++i) {
            const glm::vec2 start(34 - 10 * (i / 5), 40 + (i % 5 - 2) * 11);
            host.raise(start, east).move_to({.goal = start + 80.0f * east, .facing = east});
        }
        play("Ten companies pass a gate", host);
    }

    /// Five companies of spearmen and, behind them, three of archers in wide ranks.
    tactica::Result<> deploy(tactica::Random& random) {
        Host host(field());
        const std::vector<int> lines{0, 0, 0, 0, 0, 1, 1, 1};
        for (int i = 0; i < 8; ++i) {
            const bool is_ranged = i >= 5;
            glm::vec2 start = is_ranged ? glm::vec2(12, 20 + 20 * (i - 5)) : glm::vec2(28, 12 + 14 * i);
            for (int axis = 0; axis < 2; ++axis) start[axis] += random.uniform(-2, 2);
            host.raise(start, east, is_ranged ? 12 : 8, is_ranged ? 24 : 40);
        }
        if (const auto sent = host.deploy({.goal = {65, 44}, .facing = east, .lines = lines}); !sent)
            return sent;
        play("An army deploys, with the archers behind", host);

        std::vector<glm::vec2> stroke;
        for (int i = 4; i >= -4; --i)
            stroke.push_back(glm::vec2(55, 40) + 55.0f * heading(9.0f * static_cast<float>(i)));
        if (const auto sent = host.deploy({.stroke = stroke, .lines = lines}); !sent) return sent;
        play("It forms along a drawn front", host, stroke);
        return {};
    }

    void gathering(tactica::Random& random) {
        Host host(field());
        for (int i = 0; i < 6; ++i) {
            const glm::vec2 way = heading(60 * static_cast<float>(i) + random.uniform(-15, 15));
            host.raise(centre - random.uniform(24, 34) * way, way).move_to({.goal = centre});
        }
        play("Six companies are sent to one point", host);
    }

private:
    /// Runs until all stand still, or for two minutes, and shows the end for a second.
    void play(const std::string& name, Host& host, const std::vector<glm::vec2>& front = {}) {
        int ticks = 0;
        do {
            host.tick();
            if (ticks++ % 2 == 0) picture.draw(seconds_, name, host, front);
            seconds_ += Host::dt;
        } while (host.count(State::arrived) + host.count(State::blocked) < host.companies.size() &&
                 ticks < 2400);
        picture.draw(seconds_, name, host, front);
        seconds_ += 1;
        std::printf("%-42s %zu of %zu arrived after %5.1f s\n", name.c_str(), host.count(State::arrived),
                    host.companies.size(), ticks * double{Host::dt});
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
    if (shows(Scene::crossing)) show.crossing(angle);
    if (shows(Scene::gate)) show.gate(gate_width);
    if (shows(Scene::deploy)) {
        if (const auto sent = show.deploy(random); !sent) return arguments.refuse(sent.error().message);
    }
    if (shows(Scene::gathering)) show.gathering(random);
    if (const auto saved = show.picture.replay.save(arguments.out); !saved)
        return arguments.refuse(saved.error().message);
    return 0;
}
