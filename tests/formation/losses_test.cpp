// Many members lost at once.

#include "parade.hpp"

#include <tactica/core/random.hpp>
#include <tactica/formation/detail/assign/losses.hpp>

#include <map>
#include <set>

namespace parade {
namespace {

namespace closing = tactica::formation::detail;

using SlotsById = std::map<std::uint64_t, vec2>;

/// A formation whose slots have been handed out.
struct Doomed {
    Formation troop;
    std::vector<Unit> units;

    /// Every `large_every`th unit is larger than the rest.
    Doomed(const Layout& layout, std::size_t count, bool marches = false, std::size_t large_every = 0)
        : troop(must(Formation::create({.layout = layout, .matching = Matching::quick}))) {
        for (const Slot& slot : must(lay_out(layout, count))) {
            const bool is_large = large_every != 0 && units.size() % large_every == 0;
            units.push_back({.id = units.size(), .position = slot.offset, .radius = is_large ? 0.9f : 0.35f});
            troop.add(units.back().id);
        }
        if (marches) troop.move_to({.goal = {5000, 0}});
        step();
    }

    /// No time passes, so no slots are traded.
    void step() {
        REQUIRE(troop.step(views_of(units), 0));
        require_invariants(troop);
    }

    [[nodiscard]] SlotsById slots() const {
        SlotsById found;
        for (std::size_t i = 0; i < troop.size(); ++i) found[troop.post(i).id] = troop.post(i).slot.offset;
        return found;
    }

    void lose(const std::set<std::uint64_t>& dead, bool is_told = false) {
        std::erase_if(units, [&](const Unit& unit) { return dead.contains(unit.id); });
        if (is_told) {
            for (const std::uint64_t id : dead) troop.remove(id);
        }
        step();
    }
};

[[nodiscard]] std::set<std::uint64_t> random_share(std::size_t count, float share, tactica::Random& random) {
    std::set<std::uint64_t> ids;
    for (std::uint64_t id = 0; id < count; ++id) {
        if (random.uniform(0, 1) < share) ids.insert(id);
    }
    return ids;
}

/// The survivors of each row take its first slots, in order. `place_of(offset)` gives a slot's row and its
/// turn in that row.
[[nodiscard]] SlotsById closed_up(const SlotsById& before, const std::set<std::uint64_t>& dead,
                                  const std::function<vec2(vec2)>& place_of) {
    std::map<float, std::map<float, std::uint64_t>> rows;
    for (const auto& [id, offset] : before) rows[place_of(offset).x][place_of(offset).y] = id;
    SlotsById after;
    for (const auto& [name, row] : rows) {
        auto next = row.begin();
        for (const auto& [turn, id] : row) {
            if (!dead.contains(id)) after[id] = before.at(next++->second);
        }
    }
    return after;
}

TEST_CASE("however many die, the rest of each file closes up in order") {
    const Layout custom{.shape = Shape::custom, .slots = must(lay_out({.units_per_line = 3}, 90))};
    tactica::Random random(1);
    for (const Layout& layout :
         {Layout{}, Layout{.units_per_line = 5, .stagger = 1.3f}, Layout{.stagger = -0.7f},
          Layout{.shape = Shape::column}, Layout{.line_spacing = 3, .leader_offset = {2, 1}}, custom}) {
        const std::size_t count = layout.shape == Shape::custom ? 90 : 400;
        for (int variant = 0; variant < 12; ++variant) {
            CAPTURE(variant);
            Doomed doomed(layout, count, variant % 2 == 1);
            const SlotsById before = doomed.slots();
            const std::set<std::uint64_t> dead =
                random_share(count, 0.05f + 0.06f * static_cast<float>(variant), random);
            doomed.lose(dead, variant % 4 >= 2);
            CHECK(doomed.slots() ==
                  closed_up(before, dead, [](vec2 offset) { return vec2(offset.y, -offset.x); }));
        }
    }
}

TEST_CASE("however many die, each half of a line closes toward the centre in order") {
    tactica::Random random(2);
    for (int variant = 0; variant < 12; ++variant) {
        Doomed doomed({.shape = Shape::line, .stagger = variant < 6 ? 0 : 0.8f}, 200, variant % 2 == 1);
        const SlotsById before = doomed.slots();
        const std::set<std::uint64_t> dead = random_share(200, random.uniform(0, 1), random);
        doomed.lose(dead, variant % 4 >= 2);
        CHECK(doomed.slots() == closed_up(before, dead, [](vec2 offset) {
                  return vec2(offset.y > 0 ? 1 : -1, std::abs(offset.y));
              }));
    }
}

TEST_CASE("the front of files that have all died is filled from further out") {
    Doomed doomed({}, 80);
    std::set<std::uint64_t> dead;
    for (const auto& [id, offset] : doomed.slots()) {
        if (std::abs(offset.y) < 3) dead.insert(id);
    }
    doomed.lose(dead);
    std::map<float, int> in_file;
    for (const auto& [id, offset] : doomed.slots()) {
        ++in_file[std::abs(offset.y)];
        CHECK(offset.x >= (std::abs(offset.y) < 3 ? 0 : -6));
    }
    CHECK(in_file == std::map<float, int>{{0.5f, 2}, {1.5f, 2}, {2.5f, 2}, {3.5f, 14}});
}

TEST_CASE("a short last line steps up into whichever file beside it has lost a unit") {
    for (std::uint64_t id = 0; id < 16; ++id) {
        Doomed doomed({}, 23);
        doomed.lose({id});
        CHECK(std::ranges::count_if(doomed.slots(), [](const auto& slot) { return slot.second.x > -1.5f; }) ==
              16);
    }
}

TEST_CASE("after any losses in any layout, no two of the rest overlap in their slots") {
    tactica::Random random(3);
    for (int variant = 0; variant < 60; ++variant) {
        CAPTURE(variant);
        const Layout layout{
            .shape = static_cast<Shape>(variant % 6), .units_per_line = 7, .stagger = random.uniform(-1, 1)};
        Doomed doomed(layout, 60, random.below(2) == 0, random.below(6));
        for (int volley = 0; volley < 3; ++volley) {
            doomed.lose(random_share(60, random.uniform(0, 1), random), random.below(2) == 0);
            const SlotsById slots = doomed.slots();
            REQUIRE(slots.size() == doomed.units.size());
            float least = 9;
            for (const Unit& a : doomed.units) {
                for (const Unit* b = doomed.units.data(); b != &a; ++b)
                    least = std::min(least,
                                     glm::distance(slots.at(a.id), slots.at(b->id)) / (a.radius + b->radius));
            }
            CHECK(least > 0.999f);
        }
    }
}

TEST_CASE("removed members are gone at once, and ranks close as if they had vanished, across a save") {
    tactica::Random random(5);
    for (int variant = 0; variant < 24; ++variant) {
        Doomed vanishing({.shape = static_cast<Shape>(variant % 6)}, 61, variant % 12 >= 6, 7);
        Doomed told = vanishing;
        const std::set<std::uint64_t> dead = random_share(61, random.uniform(0, 1.2f), random);
        std::vector<std::byte> bytes;
        for (const std::uint64_t id : dead) {
            if (id % 5 == 0) continue;
            CHECK(told.troop.remove(id));
            CHECK_FALSE(told.troop.contains(id));
            CHECK_FALSE(told.slots().contains(id));
            told.troop.save(bytes);
            told.troop = must(Formation::load(bytes));
        }
        told.lose(dead);
        vanishing.lose(dead);
        CHECK(told.slots() == vanishing.slots());
    }
    Doomed back({}, 9);
    REQUIRE((back.troop.remove(2) && back.troop.remove(8) && back.troop.add(2)));
    back.step();
    CHECK(back.slots().size() == 8);
    CHECK(back.troop.contains(2));
}

TEST_CASE("in a queue, only the files of the dead move up") {
    for (const bool is_told : {false, true}) {
        Field field(gate(4));
        Parade parade({}, 40, {30, 32}, &field);
        parade.troop.move_to({.goal = {70, 32}});
        const closing::FormationData& data = closing::FormationAccess::data(parade.troop);
        while (!data.queue.is_formed() && parade.seconds < 9) parade.tick();
        const std::size_t files = data.queue.files();
        REQUIRE(files > 1);
        std::vector<std::uint64_t> ids(40);
        for (std::size_t i = 0; i < 40; ++i) ids[i] = parade.troop.post(i).id;
        for (const std::size_t index : {std::size_t{1}, 1 + 2 * files}) {
            parade.kill(ids[index]);
            if (is_told) parade.troop.remove(ids[index]);
        }
        REQUIRE(parade.troop.step(views_of(parade.units), 0, field.finder));
        for (std::size_t i = 0; i < 3 * files; ++i) {
            const std::size_t steps = i % files != 1 ? 0 : (i == 1 ? 1 : 2);
            CHECK(parade.troop.post(i).id == ids[i + steps * files]);
        }
        CHECK(parade.finish() == State::arrived);
    }
}

TEST_CASE("closing ranks weighs each slot a few times, whatever share of 4,000 dies") {
    tactica::Random random(4);
    for (const Layout& layout : {Layout{}, Layout{.shape = Shape::column}, Layout{.shape = Shape::line},
                                 Layout{.units_per_line = 63, .stagger = 1}}) {
        Doomed doomed(layout, 4000);
        for (const float share : {0.1f, 0.5f, 0.97f}) {
            closing::MemberSet gone;
            for (const std::uint64_t index : random_share(4000, share, random)) gone[index] = true;
            closing::RankCloser closer(closing::FormationAccess::data(doomed.troop).table, layout, gone);
            closer.close_files();
            closer.close_front_line();
            CHECK(closer.work() <= 3 * 4000);
        }
    }
}

} // namespace
} // namespace parade
