#pragma once

// How a battle is drawn and its policies are named.

#include <examples/battle/battle.hpp>
#include <examples/support/draw_debug.hpp>
#include <examples/support/replay.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <vector>

namespace battle {

inline const std::vector<std::string> selection_names{"relative", "leader", "centre", "nearby", "focus"};
inline const std::vector<std::string> behaviour_names{"overrun", "hold",   "advance_and_hold",
                                                      "retreat", "bounce", "border"};

[[nodiscard]] inline std::string policy_name(const combat::Tactics& tactics) {
    return selection_names[static_cast<std::size_t>(tactics.selection)] + " " +
           behaviour_names[static_cast<std::size_t>(tactics.behaviour)];
}

/// Records a battle tick by tick, with a camera that stays with the first army until the two meet.
class Picture {
public:
    Picture(example::Replay& replay, const std::array<std::string, 2>& names)
        : replay_(&replay), names_(names),
          overlay_(replay, {{tactica::DebugCategory::path,
                             {.name = "path", .colour = example::colour::grey, .opacity = 0.5f}},
                            {tactica::DebugCategory::target,
                             {.name = "target", .colour = example::colour::white, .opacity = 0.12f}}}) {
        for (std::size_t team = 0; team < 2; ++team) {
            const std::uint32_t colour = team == 0 ? example::colour::blue : example::colour::orange;
            pens_[team] = {replay.add({.name = names[team], .colour = colour}),
                           replay.add({.colour = colour, .opacity = 0.5f}),
                           replay.add({.colour = colour, .opacity = 0.25f, .is_filled = false})};
        }
    }

    /// Call it after every tick. It draws a frame every `interval` seconds, and one whenever a unit falls.
    void record(const Battle& game, float seconds, float interval) {
        const std::size_t fallen_before = fallen_.size();
        std::erase_if(shots_, [&](const Shot& shot) { return shot.seconds < seconds - 0.2f; });
        for (const Soldier& soldier : game.soldiers) {
            if (soldier.health <= 0) fallen_.push_back(soldier);
            if (soldier.firing_at == combat::nobody) continue;
            const glm::vec2 hit = soldier.is_melee ? soldier.position + soldier.facing * (3 * soldier.radius)
                                                   : game.soldiers[soldier.firing_at].position;
            shots_.push_back({soldier.position, hit, soldier.team, seconds});
        }
        if (fallen_.size() == fallen_before && seconds < last_frame_ + interval) return;
        example::Drawing& frame =
            replay_->frame(seconds, names_[0] + " " + std::to_string(game.survivors(0)) + ", " + names_[1] +
                                        " " + std::to_string(game.survivors(1)));
        for (const Soldier& soldier : fallen_)
            frame.disc(pens_[soldier.team].fallen, soldier.position, soldier.radius);
        // In melee the targets are plain to see, and hundreds of lines would crowd frames out of the file.
        if (std::ranges::none_of(game.soldiers, &Soldier::is_melee)) game.draw(overlay_.on(frame));

        for (const Shot& shot : shots_) frame.line(pens_[shot.team].shot, shot.from, shot.to);
        for (const Soldier& soldier : game.soldiers) {
            if (soldier.health > 0) draw_living(frame, soldier);
        }
        move_camera(game, seconds - last_frame_);
        last_frame_ = seconds;
    }

private:
    struct Pens {
        example::Pen body, shot, fallen;
    };

    struct Shot {
        glm::vec2 from, to;
        std::uint32_t team;
        float seconds;
    };

    static constexpr float view_height = 40;

    void draw_living(example::Drawing& frame, const Soldier& soldier) const {
        const example::Pen pen = pens_[soldier.team].body;
        if (soldier.half_extent == glm::vec2(0))
            return frame.unit(pen, soldier.position, soldier.radius, soldier.facing);
        frame.box(pen, soldier.position - soldier.half_extent, soldier.position + soldier.half_extent);
    }

    void move_camera(const Battle& game, float elapsed) {
        std::array<glm::vec2, 2> centres{glm::vec2(0), glm::vec2(0)};
        std::array<float, 2> counts{};
        for (const Soldier& soldier : game.soldiers) {
            centres[soldier.team] += (soldier.position - centres[soldier.team]) / ++counts[soldier.team];
        }
        const bool have_met = squared_distance(centres[0], centres[1]) < view_height * view_height;
        const glm::vec2 wanted = have_met ? (centres[0] + centres[1]) / 2.0f : centres[0];
        camera_ += (wanted - camera_) * (last_frame_ < 0 ? 1 : 1 - std::exp(-2 * elapsed));
        replay_->follow(camera_, view_height);
    }

    example::Replay* replay_;
    std::array<std::string, 2> names_;
    example::Overlay overlay_;
    std::array<Pens, 2> pens_{};
    std::vector<Soldier> fallen_;
    std::vector<Shot> shots_; ///< They linger for a moment.
    glm::vec2 camera_ = glm::vec2(0);
    float last_frame_ = -1000;
};

} // namespace battle
