#pragma once

#include <tactica/combat/tactics.hpp>
#include <tactica/core/detail/archive/archive.hpp>
#include <tactica/core/math.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/core/random.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace TACTICA_NAMESPACE::combat {

/// How a game's margin, own survivors less the enemy's, changes the weights of the values that were played.
enum class LearningRule : std::uint8_t {
    /// Multiplies each by how far the margin beat the recent ones, in standard deviations. It learns from
    /// narrow defeats too, and suits armies of any size.
    advantage,
    /// The paper's: adds (number of values) x margin / 200.
    additive,
};

/// How fast a learner settles, and how much it keeps trying.
struct LearnerSettings {
    /// How a game's outcome changes the weights.
    LearningRule rule = LearningRule::advantage;
    /// Under `advantage`, the logarithm of a rare value's factor for one standard deviation; above 0, up
    /// to 10. Higher settles sooner, and more often on second best.
    float rate = 1.2f;
    /// No weight falls below this, so every value is still tried now and then; 1e-6 to 1. Higher notices a
    /// new opponent sooner, and loses more games to trying.
    float least_weight = 0.005f;
    /// Under `advantage`, the share by which a game that is not won moves every weight back toward 1;
    /// 0 to 1. Higher gives up losing tactics sooner, and settles less in a close contest.
    float doubt = 0.005f;
    /// Where the draws start; any value. Giving a live learner another starts them afresh.
    std::uint64_t seed = 0;
};

namespace detail {

[[nodiscard]] inline Result<> validate(const LearnerSettings& settings) noexcept {
    return Validation()
        .known("rule", settings.rule, LearningRule::additive)
        .above("rate", settings.rate, 0)
        .at_most("rate", settings.rate, 10)
        .within("least_weight", settings.least_weight, 1e-6f, 1)
        .within("doubt", settings.doubt, 0, 1)
        .result();
}

} // namespace detail

/// Learns which tactics win: draw some, play a game with them, and tell it how that ended. Every value starts
/// at weight 1, and is drawn in proportion to its weight. It is a value: copy it, or save it.
class Learner {
public:
    /// A learner that has seen no game. A bad list or setting is refused.
    [[nodiscard]] static Result<Learner> create(const Repertoire& repertoire = {},
                                                const LearnerSettings& settings = {}) {
        if (const Result<> valid = detail::validate(repertoire); !valid) return valid.error();
        Learner learner;
        if (const Result<> set = learner.set_settings(settings); !set) return set.error();
        learner.repertoire_ = repertoire;
        detail::for_each_parameter(repertoire, [&](std::size_t index, auto, const auto& list, auto) {
            learner.weights_[index].assign(list.size(), 1);
        });
        return learner;
    }

    /// The settings in use.
    [[nodiscard]] const LearnerSettings& settings() const noexcept { return settings_; }
    /// The values that it chooses among.
    [[nodiscard]] const Repertoire& repertoire() const noexcept { return repertoire_; }

    /// Replaces the settings, and keeps what it has learned.
    Result<> set_settings(const LearnerSettings& settings) noexcept {
        if (const Result<> valid = detail::validate(settings); !valid) return valid;
        if (settings.seed != settings_.seed) random_ = Random(settings.seed);
        settings_ = settings;
        return {};
    }

    /// The tactics for the next game.
    [[nodiscard]] Tactics draw() noexcept {
        return pick([&](const Weights& weights) {
            float left = random_.uniform() * total_of(weights);
            std::size_t place = 0;
            for (; place + 1 < weights.size() && left >= weights[place]; ++place) left -= weights[place];
            return place;
        });
    }

    /// Each parameter's heaviest value, or the first of them.
    [[nodiscard]] Tactics best() const noexcept {
        return pick([](const Weights& weights) {
            return static_cast<std::size_t>(std::max_element(weights.begin(), weights.end()) -
                                            weights.begin());
        });
    }

    /// Takes in how a game ended. Games may end in any order; `played` must come from the repertoire.
    Result<> learn(const Tactics& played, std::size_t own_survivors, std::size_t enemy_survivors) noexcept {
        std::array<std::size_t, detail::parameter_count> places{};
        detail::Validation validation;
        validation.at_most("own_survivors", own_survivors, most_survivors)
            .at_most("enemy_survivors", enemy_survivors, most_survivors);
        detail::for_each_parameter(
            repertoire_, [&](std::size_t index, auto name, const auto& list, auto field) {
                places[index] = detail::place_in(list, played.*field);
                validation.that(places[index] < list.size(),
                                "the tactics played are not among the repertoire's ", name);
            });
        if (!validation.result()) return validation.result();

        const float margin = static_cast<float>(own_survivors) - static_cast<float>(enemy_survivors);
        const float advantage = take_in(margin);
        for (std::size_t index = 0; index < places.size(); ++index) {
            Weights& weights = weights_[index];
            if (settings_.rule == LearningRule::additive) {
                weights[places[index]] += static_cast<float>(weights.size()) * margin / 200;
            } else {
                reinforce(weights, places[index], advantage, margin > 0 ? 0 : settings_.doubt);
            }
            for (float& weight : weights)
                weight = std::clamp(weight, settings_.least_weight, detail::largest_number);
        }
        return {};
    }

    /// The weight of each value in that parameter's list, in its order; empty for an unknown parameter.
    [[nodiscard]] std::span<const float> weights(Parameter parameter) const noexcept {
        const auto index = static_cast<std::size_t>(parameter);
        return index < weights_.size() ? std::span<const float>(weights_[index]) : std::span<const float>();
    }

    /// Replaces the contents of `bytes` with everything the learner holds.
    void save(StdVector<std::byte>& bytes) const;
    /// A learner that goes on as the saved one would have. Bytes that are corrupt or truncated are refused.
    [[nodiscard]] static Result<Learner> load(std::span<const std::byte> bytes);

private:
    friend struct tactica::detail::Fields<Learner>;

    using Weights = StdVector<float>;

    static constexpr detail::ByteFormat format{"TLRN", 1, "learner"};
    static constexpr std::size_t most_survivors = std::size_t{1} << 24;
    /// About how many games "recent" spans.
    static constexpr std::uint32_t memory = 10;

    Learner() = default;

    [[nodiscard]] static float total_of(const Weights& weights) noexcept {
        float total = 0;
        for (const float weight : weights) total += weight;
        return total;
    }

    template <class Choose>
    [[nodiscard]] Tactics pick(const Choose& choose) const noexcept {
        Tactics tactics;
        detail::for_each_parameter(repertoire_, [&](std::size_t index, auto, const auto& list, auto field) {
            tactics.*field = list[choose(weights_[index])];
        });
        return tactics;
    }

    void reinforce(Weights& weights, std::size_t played, float advantage, float doubt) const noexcept {
        // A value that is nearly always played says little about why one game went better than another.
        const float rarity = 1 - weights[played] / total_of(weights);
        weights[played] *= math::exp(settings_.rate * advantage * rarity);
        const float to_mean_of_one = static_cast<float>(weights.size()) / total_of(weights);
        for (float& weight : weights) weight = weight * to_mean_of_one * (1 - doubt) + doubt;
    }

    /// Adds a margin to the recent ones, and returns by how many standard deviations it beat them.
    float take_in(float margin) noexcept {
        games_ = (std::min)(games_ + 1, memory);
        const float share = 1 / static_cast<float>(games_);
        const float surprise = margin - mean_margin_;
        mean_margin_ += share * surprise;
        margin_variance_ = (1 - share) * (margin_variance_ + share * surprise * surprise);
        // The 1 keeps a difference of one unit from looking large after a run of equal games.
        return (margin - mean_margin_) / std::sqrt(margin_variance_ + 1);
    }

    [[nodiscard]] auto validate() const noexcept {
        constexpr auto widest = static_cast<float>(4 * most_survivors);
        detail::Validation validation;
        validation.passes(detail::validate(settings_))
            .passes(detail::validate(repertoire_))
            .at_most("the count of recent games", games_, memory)
            .within("the mean margin", mean_margin_, -widest, widest)
            .within("the margin's variance", margin_variance_, 0, widest * widest);
        for (const Weights& weights : weights_) {
            for (const float weight : weights)
                validation.within("a weight", weight, 1e-6f, detail::largest_number);
        }
        return validation.result();
    }

    LearnerSettings settings_;
    Repertoire repertoire_;
    std::array<Weights, detail::parameter_count> weights_;
    Random random_;
    std::uint32_t games_ = 0; ///< Counted up to `memory`.
    float mean_margin_ = 0;
    float margin_variance_ = 0;
};

} // namespace TACTICA_NAMESPACE::combat

namespace TACTICA_NAMESPACE {

template <>
struct detail::Fields<combat::Learner> {
    static void list(auto& learner, auto& visit) {
        visit("rule", learner.settings_.rule);
        visit("rate", learner.settings_.rate);
        visit("least_weight", learner.settings_.least_weight);
        visit("doubt", learner.settings_.doubt);
        visit("seed", learner.settings_.seed);
        Random::State random = learner.random_.state();
        visit("random", random);
        if constexpr (is_loading<decltype(learner)>) learner.random_ = Random(random);
        visit("games", learner.games_);
        visit("mean_margin", learner.mean_margin_);
        visit("margin_variance", learner.margin_variance_);
        combat::detail::for_each_parameter(learner.repertoire_,
                                           [&](std::size_t index, auto name, auto& values, auto) {
                                               visit.pairs(name, values, learner.weights_[index]);
                                           });
    }
};

inline void combat::Learner::save(StdVector<std::byte>& bytes) const {
    detail::save_fields(bytes, format, *this);
}

inline Result<combat::Learner> combat::Learner::load(std::span<const std::byte> bytes) {
    Result<Learner> learner = detail::load_fields(bytes, format, Learner());
    if (!learner) return learner;
    const auto valid = learner->validate();
    if (!valid) return make_error("the saved learner is not valid: ", valid.error().message);
    return learner;
}

} // namespace TACTICA_NAMESPACE
