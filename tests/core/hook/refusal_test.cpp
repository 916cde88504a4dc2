// With TACTICA_ON_REFUSAL defined as `hear`, the engine hears just the refusals that its calls return.

#include "tests/support/helpers.hpp"

#include <tactica/tactica.hpp>
#ifdef WITH_JSON
#include <tactica/adapters/json.hpp>
#endif

#include <string>
#include <vector>

namespace {

using namespace tactica;
using glm::vec2;
using support::must;

std::vector<std::string> heard;

/// Whether the call that gave this was refused for `cause`, and the hook heard that and nothing else.
template <class T>
bool heard_once(const Result<T>& result, std::string_view cause) {
    const std::vector<std::string> messages = std::exchange(heard, {});
    return support::refused_with(result, cause) && messages.size() == 1 &&
           messages[0] == result.error().message;
}

bool heard_nothing() {
    return std::exchange(heard, {}).empty();
}

struct Bird {
    vec2 position = vec2(0);
    vec2 velocity = vec2(1, 0);
};

} // namespace

void hear(const char* message) {
    heard.emplace_back(message);
}

TEST_CASE("a refused tick is heard though nobody looks at it, and a good one is not") {
    auto flock = must(boids::Flock<vec2>::create());
    std::vector<Bird> birds(2);
    const boids::Boids<vec2> views{view(birds, &Bird::position), view(birds, &Bird::velocity)};
    flock.step(views, 0.1f);
    CHECK(heard_nothing());
    flock.step(views, -1);
    flock.step(views, -1);
    CHECK(std::exchange(heard, {}) == std::vector<std::string>(2, "dt must be from 0 to 1000000, got -1"));

    const std::vector<boids::Sphere<vec2>> spheres{{.radius = -1}};
    CHECK(heard_once(flock.step(views, 0.1f, {.spheres = spheres}), "radius"));
    CHECK(heard_once(flock.step(views, -1, {.spheres = spheres}), "dt"));
}

TEST_CASE("every module's refusal is heard once, however many calls pass it on") {
    CHECK(heard_once(avoidance::Crowd::create({.horizon = -1}), "horizon"));
    CHECK(heard_once(must(avoidance::Crowd::create()).step({}, -1), "dt"));
    CHECK(heard_once(must(combat::Commander::create()).step({}, -1), "dt"));
    CHECK(heard_once(formation::Formation::create({.layout = {.spacing = -1}}), "spacing"));
    CHECK(heard_once(must(formation::Formation::create()).step({}, 1), "ids"));
    CHECK(heard_once(formation::drawn_line({}, 3), "stroke"));
    CHECK(heard_once(gravity::Clock::create({.dt = -1}, {.blend = 2}), "dt"));
    CHECK(heard_once(intercept::validate(intercept::Problem<vec2>{.speed = -1}), "speed"));
    CHECK(heard_once(navigation::Mesh::from_grid({.width = -1}), "width"));
    CHECK(heard_once(navigation::Map::load({}), "map"));
    CHECK(heard_once(neat::Genome::load({}), "genome"));
    CHECK(heard_once(must(rts::World::create()).remove(7), "7"));
}

TEST_CASE("an error that the library rewords is heard in its last wording") {
    const neat::Genome ancestor = must(neat::Population::create({.inputs = 2, .outputs = 1})).genome(0);
    CHECK(heard_once(neat::Population::create({.inputs = 3, .outputs = 1}, {&ancestor, 1}), "ancestor 0: "));

    // A whole save with a rate of -1, which no learner writes.
    std::vector<std::byte> saved, forged;
    must(combat::Learner::create()).save(saved);
    detail::ByteWriter writer(forged, {"TLRN", 1, "learner"});
    writer.write(combat::LearningRule{});
    writer.write(-1.0f);
    constexpr std::size_t written = 8 + sizeof(combat::LearningRule) + sizeof(float); // with tag and version
    for (std::size_t i = written; i < saved.size() - sizeof(std::uint64_t); ++i)
        writer.write(std::to_integer<std::uint8_t>(saved[i]));
    writer.finish();
    CHECK(heard_once(combat::Learner::load(forged), "the saved learner is not valid: rate"));

#ifdef WITH_JSON
    const char* const genome = TACTICA_SOURCE_DIRECTORY "/tests/json/samples/genome_v1.json";
    CHECK(heard_once(neat::load_json<neat::Settings>(genome), "genome_v1.json: format"));
    CHECK(heard_once(neat::from_json<neat::Population>("{"), ""));
#endif
}

TEST_CASE("an error that the library handles itself is not heard") {
    CHECK_FALSE(intercept::solve<vec2>({.target = {3, 0}, .speed = -1}));
    CHECK(heard_nothing());

    // The second row of this line would lie outside the world, so the units are sent to its middle.
    auto world = must(rts::World::create());
    const rts::Kind kind = must(world.add_kind({.radius = 100}));
    const std::vector<std::uint64_t> ids{1, 2, 3, 4};
    for (const std::uint64_t id : ids) support::require(world.add(id, {.kind = kind}));
    const std::vector<vec2> stroke{{1e9f, 0}, {1e9f, 1}};
    CHECK(world.order(ids, rts::FormLine{stroke}));
    CHECK(heard_nothing());
}

TEST_CASE("a game's own refusal is heard, and passing one on is not heard again") {
    const auto load_level = [](int number) -> Result<int> { return make_error("no level ", number); };
    const auto start = [&]() -> Result<> {
        const Error copy = load_level(9).error();
        return copy;
    };
    CHECK(heard_once(start(), "no level 9"));
    CHECK(heard_once(Result<>(make_error(std::string(500, 'x'))), std::string(190, 'x')));
}
