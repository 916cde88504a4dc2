// Every call, given empty, huge, tiny, coincident and non-finite input.

#include "parade.hpp"

#include <array>
#include <numeric>

namespace parade {
namespace {

/// Draws from tiny, ordinary and huge values.
struct Extremes {
    tactica::Random random;

    float size() {
        constexpr std::array<float, 8> sizes{1e-3f, 0.3f, 1, 1, 3, 40, 1e4f, 1e6f};
        return sizes[random.below(8)];
    }

    float number() {
        constexpr std::array<float, 8> numbers{0,      1e-38f, -1e-9f,       1e9f,
                                               -3e38f, 3e38f,  support::nan, support::infinity};
        return random.chance(0.1f) ? numbers[random.below(8)] : random.uniform(0, 60);
    }

    vec2 point() {
        const float x = number();
        return {x, number()};
    }

    /// Scattered, coincident, or all tiny or huge.
    std::vector<vec2> points(std::size_t count) {
        constexpr std::array<float, 6> scales{0, 1e-42f, 1e-20f, 1, 1e4f, 1.6e7f};
        const std::uint32_t kind = random.below(8);
        std::vector<vec2> drawn(count, point());
        if (kind == 7) return drawn;
        for (vec2& each : drawn) {
            for (int axis = 0; axis < 2; ++axis)
                each[axis] = kind == 6 ? number() : random.uniform(-60, 60) * scales[kind];
        }
        return drawn;
    }

    Settings settings() {
        Settings drawn{.layout = {.shape = static_cast<Shape>(random.below(6))}};
        drawn.layout.units_per_line = 1 + static_cast<int>(random.below(9));
        for (float* length :
             {&drawn.layout.spacing, &drawn.layout.line_spacing, &drawn.layout.stagger,
              &drawn.layout.leader_offset.x, &drawn.layout.leader_offset.y, &drawn.split_size}) {
            if (random.chance(0.3f)) *length = size();
        }
        drawn.layout.turns = random.chance(0.8f);
        drawn.layout.slots.resize(random.below(4));
        drawn.leader = static_cast<Leader>(random.below(4));
        drawn.matching = static_cast<Matching>(random.below(4));
        if (random.chance(0.3f)) drawn.speed_share = 0.01f;
        if (random.chance(0.3f)) drawn.catch_up = random.chance(0.5f) ? 1 : 10;
        if (random.chance(0.3f)) drawn.patience = random.chance(0.5f) ? 1 : 1e6f;
        return drawn;
    }

    void meddle(Formation& troop, std::vector<Unit>& units) {
        Unit& unit = units[random.below(static_cast<std::uint32_t>(units.size()))];
        switch (random.below(24)) {
        case 0: troop.move_to({point(), random.chance(0.5f) ? vec2(1, 2) : vec2(0)}); break;
        case 1: troop.queue({.goal = point()}); break;
        case 2: troop.set_settings(settings()); break;
        case 3: troop.remove(unit.id); break;
        case 4: troop.add(unit.id, static_cast<Role>(random.below(5))); break;
        case 5: unit.position = point(); break;
        case 6: unit.radius = number() / 50; break;
        case 7: unit.speed = number(); break;
        case 8: troop.set_figurehead(unit.id); break;
        case 9: troop.map_changed(); break;
        case 10:
            if (random.chance(0.2f)) troop.stop();
            break;
        case 11: unit.id += 100; break; // It dies, and another is born.
        default: break;
        }
    }
};

/// A navigator whose answers are now and then a NaN or far away.
struct Garbled {
    Extremes& extremes;

    vec2 garble(vec2 point) { return extremes.random.chance(0.2f) ? extremes.points(1)[0] : point; }

    Reach find_path(vec2 from, vec2 to, tactica::Path& path) {
        path.points = {garble(from), extremes.point(), garble(to)};
        path.points.resize(extremes.random.below(6), to);
        return static_cast<Reach>(extremes.random.below(3));
    }

    std::optional<vec2> nearest_point(vec2 point) { return garble(point); }

    tactica::Walk walk(vec2 /*from*/, vec2 to) {
        return {garble(to), extremes.random.chance(0.2f), extremes.point()};
    }
};

bool are_slots_finite(const std::vector<Slot>& slots) {
    return std::all_of(slots.begin(), slots.end(), [](const Slot& slot) {
        return tactica::detail::is_finite(slot.offset) && std::abs(glm::length(slot.facing) - 1) < 1e-3f;
    });
}

bool are_in_range(const std::vector<vec2>& points) {
    return std::all_of(points.begin(), points.end(),
                       [](vec2 point) { return std::abs(point.x) <= 1e9f && std::abs(point.y) <= 1e9f; });
}

TEST_CASE("no run of extreme settings, units, orders and navigators gives a NaN, or breaks an invariant") {
    Field field(gate(1));
    std::vector<std::byte> bytes;
    for (std::uint64_t seed = 0; seed < 180; ++seed) {
        CAPTURE(seed);
        Extremes extremes{tactica::Random(seed)};
        Parade parade({}, 1 + seed % 12, {30, 30});
        Garbled garbled{extremes};
        const auto navigator = std::array<tactica::NavigatorRef, 3>{field.finder, garbled, {}}[seed / 12 % 3];
        for (int tick = 0; tick < 120; ++tick) {
            extremes.meddle(parade.troop, parade.units);
            require_invariants(parade.troop);
            const float dt = extremes.random.chance(0.2f) ? extremes.number() : 0.1f;
            if (!parade.troop.step(views_of(parade.units), dt, navigator)) continue;
            require_invariants(parade.troop);
            if (!are_outputs_finite(parade.units)) FAIL("a NaN at tick ", tick);
            for (Unit& unit : parade.units) unit.position += unit.wanted * dt;
            if (tick % 10 != 0) continue;
            parade.troop.save(bytes);
            parade.troop = must(Formation::load(bytes));
        }
    }
}

TEST_CASE("a Stepper takes no formations, extreme units, and units that are in two formations") {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        CAPTURE(seed);
        Extremes extremes{tactica::Random(seed)};
        Host host(2);
        REQUIRE(host.stepper.step({}, views_of(host.units), 0.1f));
        CHECK(host.units[0].facing == vec2(0));
        REQUIRE(host.formations[1].add(0));
        for (std::size_t tick = 0; tick < 100; ++tick) {
            extremes.meddle(host.formations[tick % 2], host.units);
            const float dt = extremes.random.chance(0.2f) ? extremes.number() : 0.1f;
            const bool is_taken = host.stepper.step(host.formations, views_of(host.units), dt).has_value();
            if (is_taken != (std::isfinite(dt) && dt >= 0)) FAIL("the wrong answer to a dt of ", dt);
            if (!are_outputs_finite(host.units)) FAIL("a NaN at tick ", tick);
            for (Formation& each : host.formations) require_invariants(each);
            host.move();
        }
        host.units.clear();
        const std::size_t members = host.formations[0].size() + host.formations[1].size();
        CHECK(must(host.stepper.step(host.formations, views_of(host.units), 0.1f)).lost == members);
    }
}

TEST_CASE("no run of extremes among formations that mind each other gives a NaN, or breaks an invariant") {
    Field field(gate(2));
    for (std::uint64_t seed = 0; seed < 90; ++seed) {
        CAPTURE(seed);
        Extremes extremes{tactica::Random(seed)};
        Garbled garbled{extremes};
        const auto navigator = std::array<tactica::NavigatorRef, 3>{field.finder, garbled, {}}[seed % 3];
        Host host(4);
        for (Formation& each : host.formations) {
            each.set_settings({.may_divide = true});
            each.move_to({.goal = {seed % 2 == 0 ? 30 : 60, 30}});
        }
        for (std::size_t tick = 0; tick < 100; ++tick) {
            if (tick % 3 == 0) extremes.meddle(host.formations[tick % 4], host.units);
            const auto is_firm = [&](std::size_t i) { return host.units[i].id % 16 == seed % 32; };
            Units units = views_of(host.units);
            units.holds_ground = tactica::view(host.units.size(), is_firm);
            if (!host.stepper.step(host.formations, units, 0.2f, navigator)) continue;
            if (!are_outputs_finite(host.units)) FAIL("a NaN at tick ", tick);
            for (Formation& each : host.formations) require_invariants(each);
            for (Unit& unit : host.units) unit.position += unit.wanted * 0.2f;
        }
    }
}

TEST_CASE("layouts made from extreme input are refused or usable") {
    int made = 0;
    for (std::uint64_t seed = 0; seed < 600; ++seed) {
        CAPTURE(seed);
        Extremes extremes{tactica::Random(seed)};
        const std::size_t count = seed % 13;
        const std::vector<vec2> points = extremes.points(seed % 7);
        const auto check = [&](const tactica::Result<Placement>& placement, std::size_t slots) {
            if (!placement) return;
            ++made;
            CHECK((placement->layout.slots.size() == slots && are_slots_finite(placement->layout.slots)));
            CHECK(must(Formation::create({.layout = placement->layout})).move_to(placement->order));
        };
        check(as_they_stand(points, extremes.points(1)[0]), points.size());
        check(drawn_line(points, count, seed % 2 == 0 ? extremes.size() : extremes.number()), count);

        std::vector<float> radii(count);
        for (float& radius : radii) radius = seed % 2 == 0 ? extremes.size() : extremes.number();
        const auto slots = lay_out(extremes.settings().layout, count, radii);
        CHECK(slots.has_value() ==
              std::all_of(radii.begin(), radii.end(), [](float each) { return each >= 0 && each <= 1e6f; }));
        if (slots) CHECK((slots->size() == count && are_slots_finite(*slots)));
    }
    CHECK(made > 500);
    CHECK(refused_with(lay_out({}, SIZE_MAX), "count"));
    const std::vector<vec2> dot{{0, 0}};
    CHECK(refused_with(drawn_line(dot, SIZE_MAX), "count"));
}

TEST_CASE("extreme points are refused if out of range, and otherwise all given a place") {
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        CAPTURE(seed);
        Extremes extremes{tactica::Random(seed)};
        const std::size_t count = seed % 5 == 0 ? 70 : seed % 7;
        const std::vector<vec2> units = extremes.points(count);
        const std::vector<vec2> places = extremes.points(count);
        const auto parts = split(units, 1 + seed % 9);
        const auto slots = assign(units, places, static_cast<Matching>(seed % 4));
        const auto centres = closest_with_room(units, places, 1);
        REQUIRE(parts.has_value() == are_in_range(units));
        REQUIRE(slots.has_value() == (are_in_range(units) && are_in_range(places)));
        REQUIRE(centres.has_value() == slots.has_value());
        if (!slots) continue;
        std::vector<std::uint32_t> each_once(count);
        std::iota(each_once.begin(), each_once.end(), 0U);
        CHECK(std::is_permutation(slots->begin(), slots->end(), each_once.begin(), each_once.end()));
        CHECK(std::is_permutation(centres->begin(), centres->end(), each_once.begin(), each_once.end()));
        for (std::size_t part = 0; part <= seed % 9; ++part) {
            const auto size = static_cast<std::size_t>(std::count(parts->begin(), parts->end(), part));
            CHECK(size - count / (1 + seed % 9) <= 1);
        }
    }
    CHECK(refused_with(split({}, SIZE_MAX), "count"));
}

TEST_CASE("a selection stays in order and loadable through any run of extreme calls") {
    Extremes extremes{tactica::Random(1)};
    tactica::Random& random = extremes.random;
    Selection selection;
    std::vector<std::byte> bytes;
    for (int call = 0; call < 3000; ++call) {
        CAPTURE(call);
        const std::vector<vec2> positions = extremes.points(random.below(8));
        std::vector<std::uint64_t> ids(positions.size());
        for (std::uint64_t& id : ids) id = std::uint64_t{random.below(12)} - 2;
        const Candidates units{ids, positions, extremes.number()};
        const std::vector<vec2> at = extremes.points(4);
        const auto pick = static_cast<Pick>(random.below(3));
        const int number = static_cast<int>(random.below(4)) * 32 - 32;
        const std::vector<std::uint64_t> before(selection.ids().begin(), selection.ids().end());
        tactica::Result<> result;
        switch (random.below(11)) {
        case 0: result = selection.pick_point(units, at[0], pick, extremes.number()); break;
        case 1: result = selection.pick_rectangle(units, at[0], at[1], pick); break;
        case 2: result = selection.pick_quad(units, {at[0], at[1], at[2], at[3]}, pick); break;
        case 3: result = selection.store(number, pick); break;
        case 4: result = selection.recall(number, pick); break;
        case 5: selection.select(ids, pick); break;
        case 6: selection.select(selection.ids(), pick); break;
        case 7: selection.group(); break;
        case 8: selection.ungroup(); break;
        case 9: selection.forget(random.below(12)); break;
        default: selection.clear(); break;
        }
        const auto now = selection.ids();
        if (!result) CHECK(std::equal(now.begin(), now.end(), before.begin(), before.end()));
        CHECK(std::all_of(now.begin(), now.end(),
                          [&](auto id) { return id + 2 < 12 && selection.contains(id); }));
        selection.save(bytes);
        selection = must(Selection::load(bytes));
    }
}

TEST_CASE("a truncated selection is refused, and a forged one is refused or saves as it came") {
    Selection selection;
    selection.select(std::array<std::uint64_t, 3>{1, 5, 9});
    selection.group();
    selection.store(0);
    std::vector<std::byte> good;
    std::vector<std::byte> again;
    selection.save(good);
    int loaded = 0;
    for (std::size_t at = 0; at < good.size(); ++at) {
        CAPTURE(at);
        CHECK_FALSE(Selection::load(std::span(good).first(at)));
        for (const std::byte flip : {std::byte{0x01}, std::byte{0x80}, std::byte{0xff}}) {
            std::vector<std::byte> bytes = good;
            bytes[at] ^= flip;
            mend_checksum(bytes);
            auto forged = Selection::load(bytes);
            if (!forged) continue;
            ++loaded;
            forged->save(again);
            CHECK(again == bytes);
            CHECK((forged->recall(0) && forged->ids().size() >= 3));
        }
    }
    CHECK(loaded > 50);
}

TEST_CASE("scaled converts every length, and a bad factor gives settings that are refused by name") {
    const Layout metres{.spacing = 2,
                        .line_spacing = 3,
                        .stagger = -1,
                        .leader_offset = {1, 2},
                        .slots = {{.offset = {4, 5}, .facing = {0, 1}}}};
    const Layout centimetres{.spacing = 200,
                             .line_spacing = 300,
                             .stagger = -100,
                             .leader_offset = {100, 200},
                             .slots = {{.offset = {400, 500}, .facing = {0, 1}}}};
    CHECK(scaled(metres, 100) == centimetres);
    const Settings settings = scaled({.layout = metres, .split_size = 2}, 100);
    CHECK((settings.layout == centimetres && settings.split_size == 200 && settings.patience == 10));
    CHECK(scaled({}, 100).layout.spacing == 100);
    for (const float factor : {0.0f, -1.0f, 1e-30f, 3e38f, support::infinity, support::nan}) {
        CAPTURE(factor);
        CHECK(refused_with(Formation::create(scaled({}, factor)), "spacing"));
        CHECK(refused_with(lay_out(scaled(metres, factor), 3), "spacing"));
    }
}

} // namespace
} // namespace parade
