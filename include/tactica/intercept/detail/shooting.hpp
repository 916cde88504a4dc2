#pragma once

// Aims by trial shots. From a guess at direction and flight time it flies a shot, sees how the miss changes
// with each, and corrects them (Levenberg, 1944). The first guesses are the closed-form hits under the pull
// at the gun. If those lead nowhere, it fires a fan in all directions and goes on from the nearest misses.
//
// The places that shots have reached at one time form a growing front. A direct shot hits as the target
// enters that front and a lob as the target leaves it, which shows in the sign of the miss's Jacobian
// determinant.

#include <tactica/intercept/detail/integrator.hpp>
#include <tactica/intercept/detail/turning.hpp>
#include <tactica/intercept/path.hpp>
#include <tactica/intercept/solve.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <numbers>
#include <optional>
#include <utility>

namespace TACTICA_NAMESPACE::intercept::detail {

/// One of `count` evenly spread directions; in 3D, on a golden spiral.
template <int Dimensions>
[[nodiscard]] Precise<Dimensions> fan_direction(int index, int count) noexcept {
    const double share = (index + 0.5) / count;
    if constexpr (Dimensions == 2) {
        return {{math::cos(2 * std::numbers::pi * share), math::sin(2 * std::numbers::pi * share)}};
    } else {
        const double around = 2 * std::numbers::pi * std::numbers::phi * index;
        const double radius = 2 * std::sqrt(share * (1 - share));
        return {{radius * math::cos(around), radius * math::sin(around), 1 - 2 * share}};
    }
}

/// How a miss changes with a radian to either side, and with the logarithm of the flight time. In 2D there is
/// one side, and the second column is zero.
template <int Dimensions>
struct Jacobian {
    std::array<Precise<Dimensions>, 3> columns;

    [[nodiscard]] bool is_lob() const noexcept {
        if constexpr (Dimensions == 2) {
            return detail::cross(columns[2], columns[0]) < 0;
        } else {
            return detail::dot(detail::cross(columns[0], columns[1]), columns[2]) < 0;
        }
    }

    /// The change that best cancels `miss`. More `caution` makes it shorter and more surely downhill.
    [[nodiscard]] Precise<3> correction(const Precise<Dimensions>& miss, double caution) const noexcept {
        std::array<Precise<3>, 3> rows{};
        Precise<3> wanted{};
        for (std::size_t i = 0; i < 3; ++i) {
            for (std::size_t j = 0; j < 3; ++j) rows[i][j] = detail::dot(columns[i], columns[j]);
            rows[i][i] += caution;
            wanted[i] = -detail::dot(columns[i], miss);
        }
        const Precise<3> first = detail::cross(rows[1], rows[2]);
        const double determinant = detail::dot(rows[0], first);
        if (!(determinant > 0)) return {};
        return (first * wanted[0] + detail::cross(rows[2], rows[0]) * wanted[1] +
                detail::cross(rows[0], rows[1]) * wanted[2]) *
               (1 / determinant);
    }
};

template <GlmVector Vec>
class Shooting {
public:
    /// All are valid, and outlive this.
    Shooting(const Problem<Vec>& problem, const TargetPath<Vec>& path,
             const Surroundings<Vec>& surroundings) noexcept
        : problem_(problem), path_(path), surroundings_(surroundings), flight_(problem),
          integrator_(flight_, surroundings, most_flight_steps) {}
    Shooting(const Shooting&) = delete;
    Shooting& operator=(const Shooting&) = delete;

    [[nodiscard]] std::optional<Shot<Vec>> solve() {
        const Wide offset = target_after(0) - flight_.gun();
        if (!detail::is_finite(offset)) return std::nullopt;
        const Shots<Vec> guesses = closed_form_hits();
        for (std::size_t i = 0; i < guesses.size(); ++i) {
            const Shot<Vec>& guess = guesses[problem_.arc == Arc::low ? i : guesses.size() - 1 - i];
            if (guess.time == 0 && !wants_lob()) return guess;
            if (search_from({detail::heading_of(guess.direction, offset), guess.time})) return found_;
        }
        const double crossing = (detail::size_of(offset) + flight_.scene.muzzle_length) / flight_.scene.speed;
        const double latest = guesses.empty() ? 0 : guesses[guesses.size() - 1].time;
        const double usual = crossing > 0
                                 ? std::clamp(2 * latest, shortest_fan * crossing, longest_fan * crossing)
                                 : 2 * latest;
        const bool is_limited = problem_.longest_flight < (std::numeric_limits<T>::max)();
        if (search_from({detail::unit_or(offset, detail::first_axis<axes>()), crossing})) return found_;
        search_fan(is_limited && surroundings_.acceleration ? longest() : (std::min)(usual, longest()));
        return found_;
    }

private:
    using T = ScalarOf<Vec>;
    static constexpr int axes = dimensions<Vec>;
    using Wide = Precise<axes>;
    using State = ShotState<axes>;

    struct Guess {
        Wide direction;
        double time;
    };

    struct Trial {
        Guess guess;
        /// From the target to the shot, and its length.
        Wide miss;
        double distance;
        Wide velocity;
        /// About how far the shot flew; tolerances are shares of this.
        double length;
        bool is_lob;
    };

    [[nodiscard]] double longest() const noexcept { return problem_.longest_flight; }

    [[nodiscard]] bool wants_lob() const noexcept {
        return problem_.arc == Arc::high && (surroundings_.acceleration || problem_.gravity != Vec(0));
    }

    [[nodiscard]] Wide target_after(double time) const {
        return path_ ? Wide::broadcast(path_(problem_.delay + static_cast<T>(time)))
                     : detail::target_after(flight_.scene, time);
    }

    [[nodiscard]] State launched(const Wide& direction) const noexcept {
        return {flight_.muzzle(direction), detail::launch_velocity(flight_.scene, direction), 0};
    }

    [[nodiscard]] Shots<Vec> closed_form_hits() {
        Problem<Vec> local = problem_;
        if (const auto pull = integrator_.pull_at({flight_.gun(), flight_.inherited(), 0}))
            local.gravity = detail::saturated<Vec>(*pull);
        if (path_) return intercept::solve_all(local, path_);
        // Drag can bring a lob down in time that would otherwise be too long.
        local.longest_flight = (std::numeric_limits<T>::max)();
        return intercept::solve_all(local);
    }

    [[nodiscard]] std::optional<Trial> tried(const Guess& guess, Care care) {
        const auto end = integrator_.fly(launched(guess.direction), guess.time, care);
        if (!end) return std::nullopt;
        const Wide miss = end->position - target_after(guess.time);
        const double length =
            detail::size_of(end->position - flight_.gun()) + detail::size_of(end->velocity) * guess.time;
        if (!detail::is_finite(miss) || !detail::is_finite(length) || length < 0x1p-500) return std::nullopt;
        return Trial{guess, miss, detail::size_of(miss), end->velocity, length, false};
    }

    [[nodiscard]] static std::array<Wide, 2> sides_of(const Wide& direction) noexcept {
        std::array<Wide, 2> sides{detail::side_of(direction), Wide::zero()};
        if constexpr (axes == 3) sides[1] = detail::cross(direction, sides[0]);
        return sides;
    }

    /// In units of the trial's length.
    [[nodiscard]] std::optional<Jacobian<axes>> jacobian_at(const Trial& trial, Care care) {
        const auto& [direction, time] = trial.guess;
        const auto sides = sides_of(direction);
        Jacobian<axes> jacobian{};
        for (std::size_t i = 0; i + 1 < axes; ++i) {
            const auto nudged =
                tried({detail::unit_or(direction + sides[i] * trial_nudge, direction), time}, care);
            if (!nudged) return std::nullopt;
            jacobian.columns[i] = (nudged->miss - trial.miss) * (1 / (trial_nudge * trial.length));
        }
        const Wide target_travel =
            (target_after(time) - target_after(time * (1 - time_nudge))) * (1 / time_nudge);
        jacobian.columns[2] = (trial.velocity * time - target_travel) * (1 / trial.length);
        return jacobian;
    }

    [[nodiscard]] Guess corrected(const Guess& guess, Precise<3> change) const noexcept {
        const double size = detail::largest_of(change);
        if (size > largest_correction) change = change * (largest_correction / size);
        const auto sides = sides_of(guess.direction);
        return {
            detail::unit_or(guess.direction + sides[0] * change[0] + sides[1] * change[1], guess.direction),
            (std::min)(guess.time * (1 + change[2]), longest())};
    }

    /// Whether the miss is within `share` of the flight, or within the rounding of a path's positions.
    [[nodiscard]] bool is_within(const Trial& trial, double share) const {
        const double rounding = path_ ? detail::size_of(target_after(trial.guess.time)) *
                                            static_cast<double>(std::numeric_limits<T>::epsilon())
                                      : 0;
        return trial.distance <= share * trial.length + rounding;
    }

    /// The best trial that corrections reach from `guess`.
    [[nodiscard]] std::optional<Trial> refined(const Guess& guess, Care care) {
        std::optional<Trial> best = tried(guess, care);
        double caution = first_caution;
        for (int round = 0; best && round < most_corrections; ++round) {
            const auto jacobian = jacobian_at(*best, care);
            if (!jacobian) return round > 0 ? best : std::nullopt;
            const double before = best->distance;
            for (int retry = 0; retry < most_retries && !is_within(*best, wanted_miss); ++retry) {
                const Precise<3> change = jacobian->correction(best->miss * (1 / best->length), caution);
                if (!detail::is_finite(change)) break;
                const auto next = tried(corrected(best->guess, change), care);
                if (next && next->distance < before) {
                    best = next;
                    caution = (std::max)(caution / caution_change, least_caution);
                    break;
                }
                caution = (std::max)(caution * caution_change, first_caution);
            }
            best->is_lob = jacobian->is_lob();
            if (is_within(*best, wanted_miss) || best->distance > least_progress * before) break;
        }
        return best;
    }

    [[nodiscard]] bool is_clear(const Guess& guess) {
        if (!surroundings_.is_clear) return true;
        State from = launched(guess.direction);
        const auto check_chord = [&](const State& to) {
            if (to.time < guess.time && to.time - from.time < guess.time / (2 * chords_per_arc)) return true;
            const State start = std::exchange(from, to);
            return surroundings_.is_clear(detail::narrowed<Vec>(start.position),
                                          detail::narrowed<Vec>(to.position),
                                          integrator_.clock_at((start.time + to.time) / 2));
        };
        return integrator_.fly(launched(guess.direction), guess.time, Care::exact, check_chord).has_value();
    }

    [[nodiscard]] bool is_earliest(double time) const noexcept {
        return !found_ || time < static_cast<double>(found_->time) * (1 - time_nudge);
    }

    /// Keeps a hit that `guess` leads to if it is the earliest so far, and says whether it is of the kind
    /// asked for.
    bool search_from(Guess guess) {
        guess.time = (std::min)(guess.time, longest());
        if (!(guess.time > 0)) return false;
        std::optional<Trial> trial = refined(guess, Care::continuous);
        // The engine's steps are many, so they only finish what is nearly a hit.
        if (trial && problem_.time_step > 0)
            trial = is_within(*trial, near_miss) ? refined(trial->guess, Care::exact) : std::nullopt;
        if (!trial || !is_within(*trial, accepted_miss)) return false;
        const auto& [direction, time] = trial->guess;
        const bool is_wanted = trial->is_lob == wants_lob();
        if (!(is_wanted || trial->is_lob) || !is_earliest(time) || !is_clear(trial->guess)) return false;
        const auto shot =
            detail::make_shot<Vec>(flight_, direction, flight_.scene.speed, time, target_after(time));
        if (shot) found_ = shot;
        return shot && is_wanted;
    }

    struct Approach {
        Guess guess;
        /// The miss over the time, so that a late pass can compete with an early one; less is better.
        double score = (std::numeric_limits<double>::max)();
    };

    [[nodiscard]] Approach nearest_approach(const Wide& direction, double duration) {
        Approach nearest{{direction, 0}};
        const State start = launched(direction);
        Wide last_miss = start.position - target_after(0);
        double last_time = 0;
        const auto look = [&](const State& state) {
            const Wide miss = state.position - target_after(state.time);
            if (!detail::is_finite(miss)) return false;
            const Wide chord = miss - last_miss;
            const double square = detail::dot(chord, chord);
            const double along =
                square > 0 ? std::clamp(-detail::dot(last_miss, chord) / square, 0.0, 1.0) : 1;
            const double time = last_time + (state.time - last_time) * along;
            const double weight = wants_lob() ? time * time : time;
            const double distance = detail::size_of(last_miss + chord * along);
            if (weight > 0 && distance / weight < nearest.score)
                nearest = {{direction, time}, distance / weight};
            last_miss = miss;
            last_time = state.time;
            return true;
        };
        integrator_.fly(start, duration, Care::rough, look);
        return nearest;
    }

    void search_fan(double duration) {
        if (!(duration > 0)) return;
        const Fan fan = surroundings_.acceleration ? field_fan : air_fan;
        std::array<Approach, field_fan.shots> approaches{};
        for (int i = 0; i < fan.shots; ++i)
            approaches[static_cast<std::size_t>(i)] =
                nearest_approach(detail::fan_direction<axes>(i, fan.shots), duration);
        for (int start = 0; start < fan.starts && !integrator_.is_spent(); ++start) {
            Approach& best =
                *std::min_element(approaches.begin(), approaches.end(),
                                  [](const Approach& a, const Approach& b) { return a.score < b.score; });
            if (is_earliest(best.guess.time)) search_from(best.guess);
            best = {};
        }
    }

    const Problem<Vec>& problem_;
    const TargetPath<Vec>& path_;
    const Surroundings<Vec>& surroundings_;
    Flight<axes> flight_;
    Integrator<Vec> integrator_;
    std::optional<Shot<Vec>> found_;
};

} // namespace TACTICA_NAMESPACE::intercept::detail
