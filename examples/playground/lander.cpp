// NEAT learns to land a rocket on five planets in turn, a few genomes in each tick. Meanwhile a finished
// generation flies on a layout that none was trained on. The rocket and its fitness are in examples/lander.

#include "examples/lander/training.hpp"
#include "examples/playground/lander_insets.hpp"
#include "examples/playground/scene.hpp"

#include <tactica/neat.hpp>

#include <glm/common.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace playground {
namespace {

namespace neat = tactica::neat;

class LanderScene final : public Scene {
public:
    void reset() override {
        settings_.seed = static_cast<std::uint64_t>(seed_);
        auto population = neat::Population::create(settings_);
        if (!accept(population)) return;
        population_ = *std::move(population);
        trainer_.emplace(lander::Course{.seed = settings_.seed});
        layout_ = 0;
        begin_show();
        view_ = wanted_view();
    }

    void list_controls(Panel& panel) override {
        panel.toolbar();
        if (panel.button("Fly the latest", "N")) begin_show();
        panel.toggle("All planets", shows_all_, "A");
        panel.readout("Generation", std::to_string(population_->generation()));
        panel.readout("Landings", std::to_string(pilots_.front().flight.landings) + " of 5");
        panel.heading("Pace");
        panel.note(shown_generation_ == 0
                       ? "These pilots are random. Training goes on while they fly."
                       : "The white rocket is the best of generation " + std::to_string(shown_generation_) +
                             ", and the blue ones are the next generation. Training goes on while they fly.");
        panel.slider("Genomes a tick", genomes_per_tick_, {0, 10, 1});
        panel.slider("Flight steps a tick", steps_per_tick_, {1, 20, 1});

        panel.heading("Evolution");
        panel.code("#include <tactica/neat.hpp>\n\nnamespace neat = tactica::neat;\n");
        panel.code("neat::Settings pilot_settings() {\n    neat::Settings settings;");
        panel.code("    settings.inputs = " + std::to_string(settings_.inputs) + ";");
        panel.code("    settings.outputs = " + std::to_string(settings_.outputs) + ";");
        panel.code("    settings.output_activation = neat::Activation::identity;");
        panel.code("    settings.adaptation = neat::Adaptation::off;");
        if (panel.slider("Seed", seed_, {1, 20, 1}, "settings.seed")) reset();
        if (list_rates(panel)) accept(population_->set_settings(settings_));
        panel.code("    return settings;\n}");
        panel.note("Debug drawing shows what the pilot senses: its target in yellow, its velocity in green, "
                   "gravity in grey and the nearest other planet in violet.");
    }

    void tick() override {
        for (int i = 0; i < genomes_per_tick_; ++i) train_one();
        for (int i = 0; i < steps_per_tick_; ++i) {
            for (Pilot& pilot : pilots_) fly(pilot);
        }
        const Flight& best = pilots_.front().flight;
        if (!best.is_over()) trail_.push_back(best.rocket.body.position);
        const lander::Leg& leg = best.legs.back();
        if (leg.distance <= leg.least_distance) last_gain_ = best.steps;
        if (best.is_over() || best.steps > last_gain_ + patience) seconds_over_ += dt;
        if (seconds_over_ > 1) begin_show();

        const Box wanted = wanted_view();
        view_ = {glm::mix(view_.low, wanted.low, 0.05f), glm::mix(view_.high, wanted.high, 0.05f)};
    }

    void draw(Canvas& canvas, bool shows_debug) override {
        canvas.begin(view_);
        draw_planets(canvas);
        canvas.stroke(colour::white, 0.35f, 1.5f);
        canvas.path(trail_);
        for (std::size_t i = pilots_.size(); i-- > 0;) draw_rocket(canvas, pilots_[i], i == 0);
        if (shows_debug) draw_senses(canvas);
        draw_fitness(canvas, population_->history());
        draw_genes(canvas, shown_genes_);
    }

private:
    using Flight = lander::Flight<glm::vec2>;

    struct Pilot {
        neat::Network network;
        Flight flight;
        lander::Throttles<glm::vec2> throttles{};
    };

    /// A pilot that has come no nearer to its target for so many steps is not watched any longer.
    static constexpr int patience = 25 * lander::steps_per_second;

    bool list_rates(Panel& panel) {
        bool is_edited = false;
        const auto slider = [&](const char* label, auto& value, Panel::Range range, const char* field) {
            is_edited |= panel.slider(label, value, range, std::string("settings.") + field);
        };
        slider("Population", settings_.population, {10, 200, 10}, "population");
        slider("Species", settings_.speciation.target_species, {1, 10, 1}, "speciation.target_species");
        slider("Chance of a link", settings_.mutation.add_link, {0, 1, 0.01}, "mutation.add_link");
        slider("Chance of a node", settings_.mutation.add_node, {0, 0.5, 0.01}, "mutation.add_node");
        slider("Weights nudged", settings_.mutation.perturb, {0, 0.9, 0.05}, "mutation.perturb");
        slider("Size of a nudge", settings_.mutation.sigma, {0, 4, 0.1}, "mutation.sigma");
        slider("Share that breeds", settings_.breeding.parents, {0, 1, 0.05}, "breeding.parents");
        return is_edited;
    }

    void train_one() {
        if (const auto trial = population_->ask()) {
            neat::Network network(population_->genome(trial->index));
            accept(population_->tell(*trial, (*trainer_)(network, *trial)));
        }
        if (population_->untold() == 0) accept(population_->advance());
    }

    /// The first pilot is the best of the last finished generation.
    void begin_show() {
        world_ = lander::make_world<glm::vec2>(++layout_);
        const auto& champion = population_->latest_champion();
        const neat::Genome& best = champion ? champion->genome : population_->genome(0);
        shown_genes_ = best.genes();
        shown_generation_ = population_->generation();
        pilots_.clear();
        pilots_.push_back({neat::Network(best), Flight(world_)});
        for (int i = 0; i < population_->size(); ++i)
            pilots_.push_back({neat::Network(population_->genome(i)), Flight(world_)});
        trail_.clear();
        last_gain_ = 0;
        seconds_over_ = 0;
    }

    void fly(Pilot& pilot) const {
        if (pilot.flight.is_over()) return;
        if (pilot.flight.steps % lander::default_cockpit.steps_per_decision == 0)
            pilot.throttles = lander::steer_by_instruments(pilot.network, world_, pilot.flight);
        pilot.flight.step(world_, pilot.throttles);
    }

    /// Round the best pilot and its target, or round all the planets.
    [[nodiscard]] Box wanted_view() const {
        const Flight& best = pilots_.front().flight;
        Box box{best.rocket.body.position, best.rocket.body.position};
        for (std::size_t i = 0; i < lander::planet_count; ++i) {
            const glm::vec2 centre = world_.planets()[i].centre;
            if (shows_all_ || i == best.target())
                box = {glm::min(box.low, centre), glm::max(box.high, centre)};
        }
        return {box.low - 100.0f, box.high + 100.0f};
    }

    void draw_planets(Canvas& canvas) const {
        const Flight& best = pilots_.front().flight;
        for (std::size_t i = 0; i < lander::planet_count; ++i) {
            const auto& planet = world_.planets()[i];
            canvas.fill(colour::blue, 0.03f);
            canvas.circle(planet.centre, planet.fade_radius);
            canvas.fill(colour::blue, 0.04f);
            canvas.circle(planet.centre, planet.full_radius);
            canvas.fill(colour::stone);
            canvas.circle(planet.centre, planet.solid_radius);
            canvas.stroke(i < best.landings    ? colour::green
                          : i == best.target() ? colour::yellow
                                               : colour::grey,
                          1, 2);
            canvas.circle(planet.centre, planet.solid_radius);
            canvas.label(planet.centre, std::to_string(i + 1));
        }
    }

    static void draw_rocket(Canvas& canvas, const Pilot& pilot, bool is_best) {
        const auto& rocket = pilot.flight.rocket;
        const float size = (is_best ? 11.0f : 6.0f) * canvas.pixel;
        const glm::vec2 nose = rocket.attitude.nose;
        if (is_best && !pilot.flight.is_over()) {
            canvas.stroke(colour::yellow, 1, 3);
            canvas.line(rocket.body.position,
                        rocket.body.position - nose * (2 * size * pilot.throttles.main));
        }
        canvas.fill(rocket.is_destroyed ? colour::red
                    : is_best           ? colour::white
                                        : colour::blue,
                    is_best ? 1 : 0.6f);
        canvas.dart(rocket.body.position + nose * (size / 2), nose, size);
    }

    void draw_senses(Canvas& canvas) const {
        using Category = tactica::DebugCategory;
        const Flight& best = pilots_.front().flight;
        const auto senses = lander::read_instruments(world_, best.rocket, best.target());
        const glm::vec2 from = best.rocket.body.position;
        const auto show = [&](Category category, glm::vec2 reading) {
            canvas({.category = category, .position = from, .end = from + reading * (50 * canvas.pixel)});
        };
        show(Category::target, senses.target);
        show(Category::path, senses.velocity);
        show(Category::wall, senses.pull);
        show(Category::neighbour, senses.obstacle);
    }

    neat::Settings settings_{.inputs = lander::default_cockpit.inputs,
                             .outputs = lander::default_cockpit.outputs,
                             .output_activation = neat::Activation::identity,
                             .mutation = {.add_link = 0.3f, .perturb = 0.6f, .sigma = 1},
                             .adaptation = neat::Adaptation::off};
    int seed_ = 1;
    int genomes_per_tick_ = 1;
    std::optional<neat::Population> population_;
    std::optional<lander::Trainer<glm::vec2>> trainer_;

    std::uint64_t layout_ = 0;
    lander::World<glm::vec2> world_ = lander::make_world<glm::vec2>(layout_);
    std::vector<Pilot> pilots_;
    neat::Genes shown_genes_;
    int shown_generation_ = 0;
    std::vector<glm::vec2> trail_;
    /// The step at which the best pilot last came nearer to its target.
    int last_gain_ = 0;
    float seconds_over_ = 0;
    int steps_per_tick_ = 6;
    bool shows_all_ = false;
    Box view_;
};

} // namespace

std::unique_ptr<Scene> make_lander() {
    return std::make_unique<LanderScene>();
}

} // namespace playground
