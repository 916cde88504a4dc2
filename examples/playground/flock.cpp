// A flock that chases or flees the pointer, among a few rocks.

#include "examples/playground/scene.hpp"

#include <tactica/boids.hpp>
#include <tactica/core/random.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace playground {
namespace {

namespace boids = tactica::boids;

class FlockScene final : public Scene {
public:
    /// The field grows with the flock.
    void reset() override {
        const float scale = std::sqrt(static_cast<float>(std::max(count_, 1000)) / 1500);
        corner_ = glm::vec2(88, 52) * scale;
        rocks_ = {{{-46, 16}, 8}, {{40, -18}, 10}, {{24, 26}, 5}, {{-22, -24}, 4}};
        for (auto& rock : rocks_) rock = {rock.centre * scale, rock.radius * scale};

        tactica::Random random(1);
        birds_.clear();
        while (birds_.size() < static_cast<std::size_t>(count_)) {
            const glm::vec2 place{random.uniform(-1, 1), random.uniform(-1, 1)};
            const auto covers = [&](const auto& rock) {
                return glm::distance(place * corner_, rock.centre) < rock.radius;
            };
            if (std::none_of(rocks_.begin(), rocks_.end(), covers))
                birds_.push_back({place * corner_, glm::vec2(-place.y, place.x) * 8.0f});
        }
    }

    void list_controls(Panel& panel) override {
        panel.toolbar();
        panel.choice("The flock", mood_, {"chase", "flee", "ignore"});
        panel.heading("Controls");
        panel.help("Point or touch", "the flock chases or flees it");
        panel.heading("Flock");
        if (panel.slider("Boids", count_, {100, 10'000, 100})) reset();
        if (panel.choice("Start from", preset_, {"murmuration", "school", "swarm"})) use(preset().make());

        boids::Settings settings = flock_.settings();
        panel.code("#include <tactica/boids.hpp>\n\ntactica::boids::Settings flock_settings() {");
        panel.code("    auto settings = tactica::boids::" + std::string(preset().name) + "();");
        if (list_settings(panel, settings)) use(settings);
        panel.code("    return settings;\n}");
        panel.note("Debug drawing shows how far one boid sees, and the flockmates within that distance.");
    }

    void point(const Pointer& pointer) override { pointer_ = pointer; }

    void tick() override {
        const boids::Goal<glm::vec2> goal{.position = pointer_.position, .weight = 1.5f};
        const boids::Predator<glm::vec2> predator{.position = pointer_.position, .radius = fright_radius()};
        boids::Surroundings<glm::vec2> surroundings{.bounds = boids::soft_box(-corner_, corner_),
                                                    .spheres = rocks_};
        if (pointer_.is_present() && mood_ == Mood::chase) surroundings.goals = {&goal, 1};
        if (pointer_.is_present() && mood_ == Mood::flee) surroundings.predators = {&predator, 1};
        accept(flock_.step({.positions = tactica::view(birds_, &Bird::position),
                            .velocities = tactica::view(birds_, &Bird::velocity)},
                           dt, surroundings));
    }

    void draw(Canvas& canvas, bool shows_debug) override {
        canvas.begin({-corner_, corner_});
        canvas.fill(colour::ground);
        canvas.rectangle(-corner_, corner_);
        canvas.fill(colour::stone);
        for (const auto& rock : rocks_) canvas.circle(rock.centre, rock.radius);
        draw_birds(canvas);
        if (pointer_.is_present() && mood_ != Mood::ignore) {
            canvas.stroke(mood_ == Mood::flee ? colour::red : colour::green, 0.8f, 2);
            canvas.circle(pointer_.position, mood_ == Mood::flee ? fright_radius() : 10 * canvas.pixel);
        }
        if (shows_debug) draw_neighbours(canvas);
    }

private:
    enum class Mood : std::uint8_t { chase, flee, ignore };

    struct Bird {
        glm::vec2 position;
        glm::vec2 velocity;
    };

    struct Preset {
        const char* name;
        boids::Settings (*make)();
    };

    static constexpr std::array presets{Preset{"murmuration", boids::murmuration},
                                        Preset{"school", boids::school}, Preset{"swarm", boids::swarm}};

    [[nodiscard]] const Preset& preset() const { return presets[preset_]; }
    [[nodiscard]] float fright_radius() const { return corner_.y / 3; }

    static bool list_settings(Panel& panel, boids::Settings& settings) {
        bool is_edited = false;
        const auto slider = [&](const char* label, auto& value, Panel::Range range, const char* field) {
            is_edited |= panel.slider(label, value, range, std::string("settings.") + field);
        };
        panel.heading("Rules");
        slider("Separation", settings.separation_weight, {0, 4, 0.05}, "separation_weight");
        slider("Alignment", settings.alignment_weight, {0, 4, 0.05}, "alignment_weight");
        slider("Cohesion", settings.cohesion_weight, {0, 4, 0.05}, "cohesion_weight");
        slider("Noise", settings.noise_weight, {0, 2, 0.05}, "noise_weight");
        slider("Sight, m", settings.radius, {1, 16, 0.5}, "radius");
        slider("Spacing ÷ sight", settings.separation_reach, {0.05, 1, 0.01}, "separation_reach");
        slider("View, rad", settings.view_angle, {1, 6.3, 0.1}, "view_angle");
        slider("Neighbour cap", settings.neighbour_cap, {0, 64, 1}, "neighbour_cap");
        panel.heading("Speed");
        slider("Least, m/s", settings.least_speed, {0, 30, 0.5}, "least_speed");
        slider("Cruise, m/s", settings.cruise_speed, {0, 30, 0.5}, "cruise_speed");
        slider("Top, m/s", settings.top_speed, {1, 30, 0.5}, "top_speed");
        slider("Acceleration, m/s²", settings.top_acceleration, {5, 100, 1}, "top_acceleration");
        return is_edited;
    }

    /// The library refuses speeds that are out of order, so the sliders give way to each other.
    void use(boids::Settings settings) {
        settings.least_speed = std::min(settings.least_speed, settings.top_speed);
        settings.cruise_speed = std::clamp(settings.cruise_speed, settings.least_speed, settings.top_speed);
        accept(flock_.set_settings(settings));
    }

    /// Coloured by the way that they fly, which shows where the flock turns.
    void draw_birds(Canvas& canvas) const {
        constexpr std::array<std::uint32_t, 6> shades{0xb794ff, 0x909dff, 0x66a9ff,
                                                      0x52bff0, 0x4fd8d8, 0x7ee8b8};
        const float size = std::max(0.75f, 2.5f * canvas.pixel);
        for (std::size_t shade = 0; shade < shades.size(); ++shade) {
            canvas.fill(shades[shade]);
            for (const Bird& bird : birds_) {
                const float speed = glm::length(bird.velocity);
                const glm::vec2 facing = speed > 0 ? bird.velocity / speed : glm::vec2(1, 0);
                if (static_cast<std::size_t>(3 + 2.99f * facing.x) == shade)
                    canvas.dart(bird.position, facing, size);
            }
        }
    }

    void draw_neighbours(Canvas& canvas) const {
        using Form = tactica::DebugShape::Form;
        using Category = tactica::DebugCategory;

        const glm::vec2 centre = birds_.front().position;
        const boids::Settings& settings = flock_.settings();
        canvas({Form::circle, Category::status, centre, centre, settings.radius});
        canvas({Form::circle, Category::target, centre, centre, settings.radius * settings.separation_reach});
        for (const Bird& other : birds_) {
            if (glm::distance(other.position, centre) < settings.radius)
                canvas({Form::line, Category::neighbour, centre, other.position});
        }
    }

    std::size_t preset_ = 0;
    boids::Flock<glm::vec2> flock_ = *boids::Flock<glm::vec2>::create(preset().make());
    std::vector<Bird> birds_;
    std::vector<boids::Sphere<glm::vec2>> rocks_;
    /// The field reaches from its negative to it.
    glm::vec2 corner_ = glm::vec2(0);
    int count_ = 1500;
    Mood mood_ = Mood::chase;
    Pointer pointer_;
};

} // namespace

std::unique_ptr<Scene> make_flock() {
    return std::make_unique<FlockScene>();
}

} // namespace playground
