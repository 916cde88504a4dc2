// Turrets lead a ship that follows the pointer. Accuracy, honing and spread make them beatable.

#include "examples/playground/scene.hpp"

#include <tactica/boids/steering.hpp>
#include <tactica/intercept.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

namespace playground {
namespace {

namespace intercept = tactica::intercept;

class TurretScene final : public Scene {
public:
    void reset() override {
        ship_ = {
            .position = {-54, 0}, .top_speed = ship_.top_speed, .top_acceleration = 150, .facing = {1, 0}};
        guns_.clear();
        for (const glm::vec2 place : {glm::vec2(-34, -28), glm::vec2(0, 30), glm::vec2(34, -28)}) {
            guns_.push_back({.position = place,
                             .gunner = {.random = tactica::Random(1, guns_.size())},
                             .reloading = static_cast<float>(guns_.size()) / (3 * shots_per_second_)});
        }
        bullets_.clear();
        sparks_.clear();
        seconds_ = 0;
        hits_ = spent_ = 0;
    }

    void list_controls(Panel& panel) override {
        panel.toolbar();
        const int percent = spent_ > 0 ? 100 * hits_ / spent_ : 0;
        panel.readout("Hits", std::to_string(hits_) + " of " + std::to_string(spent_) + " (" +
                                  std::to_string(percent) + "%)");
        panel.heading("Controls");
        panel.help("Point or touch", "the ship flies there");
        panel.note("Fly straight and a perfect gun hits. Turn while its shot is in the air, and it misses.");

        panel.heading("Fairness");
        panel.code("#include <tactica/intercept.hpp>\n\nnamespace intercept = tactica::intercept;\n");
        panel.code("auto aim_at(glm::vec2 gun, glm::vec2 target, glm::vec2 velocity,\n"
                   "            intercept::Gunner<glm::vec2>& gunner) {\n    intercept::Fairness fairness;");
        bool is_edited = panel.slider("Accuracy", fairness_.accuracy, {0, 1, 0.01}, "fairness.accuracy");
        is_edited |= panel.slider("Honing, s", fairness_.honing_time, {0, 10, 0.1}, "fairness.honing_time");
        is_edited |= panel.slider("Spread, rad", fairness_.spread, {0, 0.4, 0.01}, "fairness.spread");
        panel.note(
            "Accuracy is the share of the full lead. Honing builds it up from none, each time that the "
            "ship comes into range.");

        panel.heading("Guns and ship");
        panel.code("    intercept::Problem<glm::vec2> problem{\n"
                   "        .shooter = gun, .target = target, .target_velocity = velocity};");
        is_edited |= panel.slider("Shot speed, m/s", shot_speed_, {10, 150, 1}, "problem.speed");
        panel.code("    return intercept::aim(problem, fairness, gunner);\n}");
        is_edited |= panel.slider("Shots a second", shots_per_second_, {1, 20, 1});
        is_edited |= panel.slider("Range, m", range_, {15, 120, 1});
        is_edited |= panel.slider("Ship speed, m/s", ship_.top_speed, {5, 60, 1});
        if (is_edited) hits_ = spent_ = 0;
        panel.note("Debug drawing shows where a perfect shot would meet the ship, and how soon.");
    }

    void point(const Pointer& pointer) override { pointer_ = pointer; }

    void tick() override {
        seconds_ += dt;
        // With no pointer, the ship flies a figure of eight.
        const glm::vec2 figure(-54 * std::cos(0.35f * seconds_), 11 * std::sin(0.7f * seconds_));
        const glm::vec2 goal = pointer_.is_present() ? pointer_.position : figure;
        accept(tactica::boids::advance(ship_, tactica::boids::arrive(ship_, goal, dt), dt));
        fly_bullets();
        for (Gun& gun : guns_) work(gun);
    }

    void draw(Canvas& canvas, bool shows_debug) override {
        canvas.begin({-corner, corner});

        canvas.stroke(colour::yellow, 1, 2.5f);
        for (const Bullet& bullet : bullets_)
            canvas.line(bullet.position, bullet.position - bullet.velocity * (2 * dt));
        for (const Gun& gun : guns_) draw_gun(canvas, gun);
        canvas.fill(colour::blue);
        canvas.dart(ship_.position, ship_.facing, 1.4f * ship_radius);
        for (const Spark& spark : sparks_) {
            canvas.stroke(colour::red, 1 - spark.age / spark_life, 2);
            canvas.circle(spark.position, 0.4f + 6 * spark.age);
        }
        if (!shows_debug) return;
        for (const Gun& gun : guns_) draw_lead(canvas, gun);
    }

private:
    struct Gun {
        glm::vec2 position;
        intercept::Gunner<glm::vec2> gunner;
        /// Seconds until it can fire.
        float reloading = 0;
        glm::vec2 facing = glm::vec2(1, 0);
    };

    struct Bullet {
        glm::vec2 position;
        glm::vec2 velocity;
        /// Seconds until it is spent.
        float life;
    };

    struct Spark {
        glm::vec2 position;
        float age = 0;
    };

    static constexpr glm::vec2 corner{68, 40};
    static constexpr float ship_radius = 1.5f;
    static constexpr float spark_life = 0.35f;

    [[nodiscard]] bool reaches(const Gun& gun) const {
        return glm::distance(gun.position, ship_.position) < range_;
    }

    [[nodiscard]] intercept::Problem<glm::vec2> problem_of(const Gun& gun) const {
        return {.shooter = gun.position,
                .target = ship_.position,
                .target_velocity = ship_.velocity,
                .speed = shot_speed_};
    }

    void work(Gun& gun) {
        gun.reloading -= dt;
        gun.gunner.firing_time = reaches(gun) ? gun.gunner.firing_time + dt : 0;
        if (!reaches(gun)) return;
        // Between shots the barrel follows the aim without its spread.
        intercept::Fairness fairness = fairness_;
        if (gun.reloading > 0) fairness.spread = 0;
        const auto aim = intercept::aim(problem_of(gun), fairness, gun.gunner);
        if (!accept(aim)) return;
        gun.facing = aim->direction;
        if (gun.reloading > 0 || !aim->fires) return;
        gun.reloading = 1 / shots_per_second_;
        bullets_.push_back({gun.position, aim->velocity, 1.6f * range_ / shot_speed_});
    }

    void fly_bullets() {
        for (Bullet& bullet : bullets_) {
            bullet.position += bullet.velocity * dt;
            bullet.life -= dt;
            if (glm::distance(bullet.position, ship_.position) > ship_radius) continue;
            bullet.life = 0;
            sparks_.push_back({bullet.position});
            ++hits_;
        }
        spent_ += static_cast<int>(std::erase_if(bullets_, [](const Bullet& one) { return one.life <= 0; }));
        for (Spark& spark : sparks_) spark.age += dt;
        std::erase_if(sparks_, [](const Spark& spark) { return spark.age >= spark_life; });
    }

    void draw_gun(Canvas& canvas, const Gun& gun) const {
        canvas.stroke(colour::red, reaches(gun) ? 0.3f : 0.1f);
        canvas.circle(gun.position, range_);
        canvas.fill(colour::stone);
        canvas.circle(gun.position, 2.6f);
        canvas.stroke(colour::red, 1, 0.8f / canvas.pixel);
        canvas.line(gun.position, gun.position + gun.facing * 3.6f);
        canvas.fill(colour::red);
        canvas.circle(gun.position, 1.4f);
    }

    void draw_lead(Canvas& canvas, const Gun& gun) const {
        using Form = tactica::DebugShape::Form;
        using Category = tactica::DebugCategory;
        const auto shot = intercept::solve(problem_of(gun));
        if (!reaches(gun) || !shot) return;
        canvas({Form::line, Category::path, ship_.position, shot->point});
        canvas({Form::line, Category::neighbour, gun.position, shot->point});
        canvas({Form::circle, Category::path, shot->point, {}, ship_radius});
        const std::string time = std::to_string(std::lround(1000 * shot->time)) + " ms";
        canvas({Form::label, Category::status, (gun.position + shot->point) / 2.0f, {}, 0, time});
    }

    intercept::Fairness fairness_;
    float shot_speed_ = 45;
    float shots_per_second_ = 6;
    float range_ = 52;
    tactica::boids::Agent<glm::vec2> ship_{.top_speed = 24};
    std::vector<Gun> guns_;
    std::vector<Bullet> bullets_;
    std::vector<Spark> sparks_;
    Pointer pointer_;
    float seconds_ = 0;
    int hits_ = 0;
    int spent_ = 0;
};

} // namespace

std::unique_ptr<Scene> make_turrets() {
    return std::make_unique<TurretScene>();
}

} // namespace playground
