#include "fixture.hpp"

#include <tests/support/wild.hpp>

#include <tests/support/allocations.hpp>
#include <tests/support/samples.hpp>

#include <cmath>
#include <map>

namespace {

using combat::Learner;
using combat::LearningRule;
using combat::Parameter;
using Bytes = std::vector<std::byte>;

/// Two spacings and three behaviours; nothing else to choose.
combat::Repertoire narrow_repertoire() {
    return {{1, 2},
            {1.5f},
            {0},
            {1},
            {1},
            {10},
            {TargetSelection::nearby},
            {Behaviour::overrun, Behaviour::hold, Behaviour::border}};
}

constexpr combat::Tactics wide_hold{.spacing = 2, .behaviour = Behaviour::hold};

std::vector<float> weights_of(const Learner& learner, Parameter parameter) {
    return {learner.weights(parameter).begin(), learner.weights(parameter).end()};
}

Bytes bytes_of(const Learner& learner) {
    Bytes bytes;
    learner.save(bytes);
    return bytes;
}

/// Plays a noisy game that only the behaviour and the selection decide; returns the share played with both.
float teach(Learner& learner, int games, Behaviour behaviour, TargetSelection selection,
            std::size_t army = 1) {
    tactica::Random luck(1);
    float right = 0;
    for (int game = 0; game < games; ++game) {
        const combat::Tactics tactics = learner.draw();
        const std::size_t own =
            (tactics.behaviour == behaviour ? 15U : 0U) + (tactics.selection == selection ? 10U : 0U);
        REQUIRE(learner.learn(tactics, own * army, (10 + luck.below(15)) * army));
        right += own == 25 ? 1.0f : 0.0f;
    }
    return right / static_cast<float>(games);
}

} // namespace

TEST_CASE("the paper's rule adds values x margin / 200, and weights stay positive") {
    auto learner =
        must(Learner::create(narrow_repertoire(), {.rule = LearningRule::additive, .least_weight = 0.125f}));
    CHECK(weights_of(learner, Parameter::behaviour) == std::vector<float>{1, 1, 1});
    REQUIRE(learner.learn(wide_hold, 30, 5));
    CHECK(weights_of(learner, Parameter::spacing) == std::vector<float>{1, 1.25f});
    CHECK(weights_of(learner, Parameter::behaviour) == std::vector<float>{1, 1.375f, 1});
    CHECK(learner.best() == wide_hold);
    REQUIRE(learner.learn(wide_hold, 0, 100));
    CHECK(weights_of(learner, Parameter::spacing) == std::vector<float>{1, 0.25f});
    CHECK(weights_of(learner, Parameter::behaviour) == std::vector<float>{1, 0.125f, 1});
}

TEST_CASE("the default rule rewards a defeat that is narrower than the last") {
    auto learner = must(Learner::create(narrow_repertoire(), combat::LearnerSettings{.rate = 1, .doubt = 0}));
    REQUIRE(learner.learn({.spacing = 1, .behaviour = Behaviour::overrun}, 0, 30));
    REQUIRE(learner.learn(wide_hold, 0, 10));
    // The margins have a mean of -20 and a variance of 100, and the value had half of the draws.
    const auto spacings = learner.weights(Parameter::spacing);
    CHECK(spacings[1] / spacings[0] == doctest::Approx(std::exp(10 / std::sqrt(101.0) / 2)));
    CHECK(spacings[0] + spacings[1] == doctest::Approx(2));

    REQUIRE(learner.set_settings({.doubt = 1}));
    REQUIRE(learner.learn(wide_hold, 1, 0));
    CHECK(spacings[1] > 1.2f);
    REQUIRE(learner.learn(wide_hold, 0, 1));
    CHECK(weights_of(learner, Parameter::spacing) == std::vector<float>{1, 1});
}

TEST_CASE("values are drawn in proportion to their weights") {
    auto learner = must(Learner::create(narrow_repertoire(), {.rule = LearningRule::additive}));
    REQUIRE(learner.learn(wide_hold, 200, 0));
    std::map<Behaviour, int> drawn;
    for (int i = 0; i < 6000; ++i) ++drawn[learner.draw().behaviour];
    // Weights 1, 4 and 1; 150 is over four standard deviations.
    CHECK(std::abs(drawn[Behaviour::overrun] - 1000) < 150);
    CHECK(std::abs(drawn[Behaviour::hold] - 4000) < 150);
    CHECK(std::abs(drawn[Behaviour::border] - 1000) < 150);
}

TEST_CASE("the learner finds what wins, for armies of any size, and follows a new opponent") {
    for (const std::size_t army : {1U, 1000U}) {
        auto learner = must(Learner::create({}, {.seed = army}));
        teach(learner, 100, Behaviour::bounce, TargetSelection::centre, army);
        CHECK(teach(learner, 50, Behaviour::bounce, TargetSelection::centre, army) > 0.8f);
        teach(learner, 1000, Behaviour::hold, TargetSelection::focus, army);
        CHECK(learner.best().behaviour == Behaviour::hold);
        CHECK(learner.best().selection == TargetSelection::focus);
    }
}

TEST_CASE("weights stay positive and finite under any run of results, without allocating") {
    tactica::Random random(2);
    for (const LearningRule rule : {LearningRule::advantage, LearningRule::additive}) {
        auto learner = must(Learner::create({}, {.rule = rule, .rate = 10, .least_weight = 1e-6f}));
        const auto play = [&] {
            for (int game = 0; game < 2000; ++game) {
                const std::size_t own = random.below(2U << random.below(24));
                REQUIRE(learner.learn(learner.draw(), own, game % 500 < 250 ? 0 : 1U << 24));
            }
        };
        CHECK_FALSE(support::would_trap(play));
        CHECK(support::allocations_during(play) == 0);
        for (const Parameter parameter :
             {Parameter::spacing, Parameter::line_spacing, Parameter::stagger, Parameter::speed_share,
              Parameter::formations, Parameter::units_per_line, Parameter::selection}) {
            for (const float weight : learner.weights(parameter))
                CHECK((weight > 0 && std::isfinite(weight)));
        }
        CHECK(learner.weights(Parameter{99}).empty());
    }
}

TEST_CASE("a bad repertoire, setting or game is refused by name and changes nothing") {
    CHECK(refused_with(Learner::create({.spacings = {}}), "spacings must have 1 to 256 values"));
    CHECK(
        refused_with(Learner::create({.staggers = std::vector<float>(257)}), "staggers must have 1 to 256"));
    CHECK(refused_with(Learner::create({.speed_shares = {1, support::nan}}), "speed_shares must be finite"));
    CHECK(refused_with(Learner::create({.formations = {2, 3, 2}}), "formations must not repeat"));
    CHECK(refused_with(Learner::create({.units_per_line = {0}}), "units_per_line must be at least 1"));
    CHECK(refused_with(Learner::create({.selections = {TargetSelection{9}}}), "selections"));

    auto learner = must(Learner::create(narrow_repertoire()));
    const Bytes before = bytes_of(learner);
    CHECK(refused_with(learner.set_settings({.rule = LearningRule{2}}), "rule"));
    CHECK(refused_with(learner.set_settings({.rate = 0}), "rate"));
    CHECK(refused_with(learner.set_settings({.doubt = 2}), "doubt"));
    CHECK(refused_with(learner.set_settings({.least_weight = support::nan}), "least_weight"));
    CHECK(refused_with(learner.learn({.spacing = 2, .behaviour = Behaviour::bounce}, 1, 0), "behaviours"));
    CHECK(refused_with(learner.learn({.spacing = support::nan}, 1, 0), "spacings"));
    CHECK(refused_with(learner.learn(wide_hold, std::size_t{0} - 1, 0), "own_survivors"));
    CHECK(bytes_of(learner) == before);
}

TEST_CASE("a repertoire under a bad scale is refused") {
    for (const float scale : support::bad_scales)
        CHECK(refused_with(Learner::create(combat::scaled(combat::Repertoire{}, scale)), "spacings must"));
}

TEST_CASE("a scaled repertoire's lengths are what the learner draws") {
    const combat::Repertoire metres{
        .spacings = {2}, .line_spacings = {3}, .staggers = {-1}, .speed_shares = {0.5f}};
    const combat::Tactics drawn = must(Learner::create(combat::scaled(metres, 100))).draw();
    CHECK(std::array{drawn.spacing, drawn.line_spacing, drawn.stagger, drawn.speed_share} ==
          std::array{200.0f, 300.0f, -100.0f, 0.5f});
}

TEST_CASE("only a new seed starts the draws afresh") {
    auto learner = must(Learner::create({}, {.seed = 5}));
    const combat::Tactics first = learner.draw();
    REQUIRE(learner.set_settings({.rate = 2, .seed = 5}));
    CHECK(learner.draw() != first);
    REQUIRE(learner.set_settings({.seed = 6}));
    REQUIRE(learner.set_settings({.seed = 5}));
    CHECK(learner.draw() == first);
}

TEST_CASE("a saved learner goes on identically") {
    auto learner = must(Learner::create({}, {.rate = 0.3f, .seed = 4}));
    teach(learner, 7, Behaviour::bounce, TargetSelection::centre);
    auto loaded = must(Learner::load(bytes_of(learner)));
    teach(learner, 30, Behaviour::bounce, TargetSelection::centre);
    teach(loaded, 30, Behaviour::bounce, TargetSelection::centre);
    CHECK(bytes_of(loaded) == bytes_of(learner));
    CHECK(loaded.settings().rate == 0.3f);
}

TEST_CASE("damaged bytes are refused, and altered ones with a right checksum do no harm") {
    const Bytes whole = bytes_of(must(Learner::create(narrow_repertoire())));
    std::size_t refused = 0;
    for (std::size_t i = 0; i < whole.size(); ++i) {
        CHECK_FALSE(Learner::load(std::span(whole).first(i)));
        Bytes bytes = whole;
        bytes[i] ^= std::byte{0xc0};
        CHECK_FALSE(Learner::load(bytes));

        const std::uint64_t hash = tactica::detail::fnv1a(std::span(bytes).first(bytes.size() - 8));
        for (std::size_t k = 0; k < 8; ++k)
            bytes[bytes.size() - 8 + k] = static_cast<std::byte>(hash >> (8 * k));
        tactica::Result<Learner> learner = Learner::load(bytes);
        refused += !learner;
        if (!learner) continue;
        REQUIRE(learner->learn(learner->draw(), 9, 0));
        CHECK(Learner::load(bytes_of(*learner)));
    }
    CHECK(refused > 40);
}

TEST_CASE("a learner that 0.1.0 taught to bounce loads whole, and saves as it came") {
    const Bytes bytes = support::sample_bytes("combat/samples/learner_v1.bin");
    const auto learner = must(Learner::load(bytes));
    CHECK((learner.settings().rate == 0.5f && learner.settings().seed == 12));
    CHECK(learner.best().behaviour == Behaviour::bounce);
    CHECK(bytes_of(learner) == bytes);
}

TEST_CASE("a learner saved in version 1 still loads") {
    constexpr std::string_view hex =
        "544c524e01000000019a99993f0ad7a33b0ad7a33b00000000000000002e7f954c2df451580100000000000000010000"
        "000000c84100000000020000000000803f0000803f000000400000a03f010000000000c03f0000903f01000000000000"
        "000000903f010000000000803f0000903f01000000010000000000903f010000000a0000000000903f01000000030000"
        "903f03000000000000803f010000b03f050000803f1a33f279ba6a3b3c";
    Bytes bytes;
    for (std::size_t i = 0; i < hex.size(); i += 2) {
        bytes.push_back(static_cast<std::byte>(std::stoi(std::string(hex.substr(i, 2)), nullptr, 16)));
    }
    const auto learner = must(Learner::load(bytes));
    CHECK(learner.settings().rule == LearningRule::additive);
    CHECK(learner.repertoire().behaviours == narrow_repertoire().behaviours);
    CHECK(weights_of(learner, Parameter::behaviour) == std::vector<float>{1, 1.375f, 1});
    CHECK(learner.best() == wide_hold);
}
