#pragma once

// How the siege is drawn. Units are tracks, which take far less room than a disc in every frame. Of a very
// large army, only an even sample is shown.

#include "examples/support/draw_debug.hpp"
#include "examples/support/draw_map.hpp"
#include "examples/support/replay.hpp"
#include "siege.hpp"

#include <cmath>
#include <string>

namespace siege {

class Picture {
public:
    Picture(const Field& field, const Siege& game)
        : replay_({.title = "Siege",
                   .high = glm::vec2(field.grid.width, field.grid.height),
                   .y_points_down = true}),
          // An odd number shares no factor with a company's width, so the sample has no stripes.
          sample_((game.units.size() / most_tracks) | 1),
          slowness_(static_cast<int>(std::sqrt(static_cast<float>(sample_)))) {
        for (std::size_t i = 1; i < field.road.size(); ++i) {
            const navigation::Cells cells = road_cells(field.road[i - 1], field.road[i]);
            replay_.backdrop().box(road_, glm::vec2(cells.x, cells.y),
                                   glm::vec2(cells.x + cells.width, cells.y + cells.height));
        }
        example::draw(replay_.backdrop(), rock_, field.grid);
        add_tracks(game);
        if (sample_ > 1) replay_.note("One unit in " + std::to_string(sample_) + " is shown.");
    }

    /// Call it after each step, while the shots' indices hold.
    void record(const Siege& game) {
        for (const rts::Shot& shot : game.world.shots()) {
            const Unit& from = game.units[shot.from_index];
            const bool is_stone = from.type == Type::engine;
            if (from.type == Type::foot || from.type == Type::rider || (!is_stone && from.id % sample_ != 0))
                continue;
            (is_stone ? stones_ : arrows_).push_back({from.position, game.units[shot.at_index].position});
        }
        if (game.ticks % (ticks_a_frame * slowness_) == 0) draw_frame(game);
        if (game.ticks % (ticks_a_point * slowness_) != 0) return;
        for (const Unit& unit : game.units) {
            if (is_shown(unit)) tracks_[unit.id / sample_].points.emplace_back(unit.position, 0);
        }
        const Tally tally = game.tally();
        strengths_.series[attackers].points.emplace_back(game.seconds(), tally.attackers);
        strengths_.series[defenders].points.emplace_back(game.seconds(), tally.defenders);
    }

    [[nodiscard]] Result<> save(const Siege& game, const std::string& path) {
        draw_frame(game);
        for (example::Track& track : tracks_) {
            // A track stays at its last point, so that of a dead unit ends far out of sight.
            if (!track.points.empty() && track.points.size() < strengths_.series[attackers].points.size())
                track.points.emplace_back(1e7f, 0, 0);
            replay_.add(std::move(track));
        }
        replay_.add(strengths_);
        return replay_.save(path);
    }

private:
    using Lines = std::vector<std::array<glm::vec2, 2>>;

    static constexpr std::size_t most_tracks = 5000;
    static constexpr int ticks_a_frame = 6;
    static constexpr int ticks_a_point = 15;

    [[nodiscard]] bool is_shown(const Unit& unit) const {
        return !is_building(unit.type) && unit.id % sample_ == 0;
    }

    void add_tracks(const Siege& game) {
        namespace colour = example::colour;
        const std::array<std::vector<example::Pen>, 2> pens{
            {{pen("attacking foot", colour::orange), pen("archers", colour::yellow),
              pen("riders", colour::red), pen("engines", colour::pink)},
             {pen("defending foot", colour::blue), pen("archers", colour::green),
              pen("riders", colour::white)}}};
        tracks_.resize(game.units.size() / sample_ + 1);
        low_ = high_ = game.units[0].position;
        for (const Unit& unit : game.units) {
            low_ = glm::min(low_, unit.position);
            high_ = glm::max(high_, unit.position);
            if (!is_shown(unit)) continue;
            tracks_[unit.id / sample_] = {pens[unit.team][static_cast<std::size_t>(unit.type)],
                                          troop_of(unit.type).kind.radius,
                                          static_cast<float>(ticks_a_point * slowness_) * dt};
        }
    }

    void draw_frame(const Siege& game) {
        const Tally tally = game.tally();
        example::Drawing& frame =
            replay_.frame(game.seconds(), std::to_string(tally.attackers) + " attackers, " +
                                              std::to_string(tally.defenders) + " defenders");
        replay_.follow((low_ + high_) / 2.0f, 1.05f * std::max(high_.y - low_.y, (high_.x - low_.x) / 1.5f));
        for (const auto& [type, ink] : {std::pair(Type::wall, wall_),
                                        {Type::gate, gate_},
                                        {Type::tower, tower_},
                                        {Type::keep, tower_}}) {
            for (const Unit& unit : game.units) {
                if (!is_building(unit.type)) break; // They were added first.
                if (unit.type == type)
                    frame.box(ink, unit.position - unit.half_extent(), unit.position + unit.half_extent());
            }
        }
        for (const auto& [from, to] : std::exchange(arrows_, {})) frame.line(arrow_, from, to);
        for (const auto& [from, to] : std::exchange(stones_, {})) frame.line(stone_, from, to);
        if (sample_ == 1) game.world.draw(overlay_.on(frame));
    }

    [[nodiscard]] example::Pen pen(const std::string& name, std::uint32_t colour, float opacity = 1) {
        return replay_.add({.name = name, .colour = colour, .opacity = opacity});
    }

    example::Replay replay_;
    /// One unit in so many is shown.
    std::size_t sample_;
    /// How many times longer the wait between frames is for that.
    int slowness_;
    example::Pen rock_ = pen("", example::colour::slate);
    example::Pen road_ = pen("road", 0x2b2620);
    example::Pen wall_ = pen("wall", example::colour::grey);
    example::Pen gate_ = pen("gate", example::colour::blue, 0.45f);
    example::Pen tower_ = pen("tower, keep", 0xaab6c4);
    example::Overlay overlay_{replay_,
                              {{tactica::DebugCategory::path, {"path", example::colour::grey, 0.25f}}}};
    example::Pen arrow_ = pen("", example::colour::white, 0.3f);
    example::Pen stone_ = pen("", example::colour::pink);
    /// By id over `sample_`.
    std::vector<example::Track> tracks_;
    /// Since the last frame.
    Lines arrows_;
    Lines stones_;
    /// A box round both armies at the start.
    glm::vec2 low_ = glm::vec2(0);
    glm::vec2 high_ = glm::vec2(0);
    example::Chart strengths_{
        .title = "Units left",
        .x_label = "seconds",
        .series = {{"attackers", example::colour::orange}, {"defenders", example::colour::blue}}};
};

} // namespace siege
