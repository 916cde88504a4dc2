#include "parade.hpp"
#include "tests/support/samples.hpp"

#include <tactica/core/random.hpp>

#include <array>

namespace parade {
namespace {

using Ids = std::vector<std::uint64_t>;

/// Unit 10 y + x stands at (x, y), for x and y from 0 to 9.
struct Board {
    Ids ids;
    std::vector<vec2> positions;
    Selection selection;

    Board() {
        for (std::uint64_t id = 100; id-- > 0;) {
            ids.push_back(id);
            positions.emplace_back(id % 10, id / 10);
        }
    }

    [[nodiscard]] Candidates units(float radius = 0) const { return {ids, positions, radius}; }
    [[nodiscard]] Ids selected() const { return {selection.ids().begin(), selection.ids().end()}; }
};

TEST_CASE("a point picks the nearest unit under it, and a miss picks nothing") {
    Board board;
    REQUIRE(board.selection.pick_point(board.units(0.8f), {3.4f, 2}));
    CHECK(board.selected() == Ids{23});
    board.selection.pick_point(board.units(0.8f), {0.5f, 0}, Pick::add);
    CHECK(board.selected() == Ids{0, 23});
    board.selection.pick_point(board.units(0.1f), {5.3f, 5}, Pick::add);
    CHECK(board.selected() == Ids{0, 23});
    board.selection.pick_point(board.units(0.1f), {5.3f, 5}, Pick::replace, 0.25f);
    CHECK(board.selection.contains(55));
    board.selection.pick_point(board.units(0.1f), {5.3f, 5});
    CHECK(board.selected().empty());
}

TEST_CASE("a rectangle may be dragged any way, and picks the discs it touches") {
    Board board;
    board.selection.pick_rectangle(board.units(), {2.5f, 0.5f}, {0.5f, 2.5f});
    CHECK(board.selected() == Ids{11, 12, 21, 22});
    board.selection.pick_rectangle(board.units(0.3f), {4.2f, 4.2f}, {4.8f, 4.7f});
    CHECK(board.selected() == Ids{44, 45});
    board.selection.pick_rectangle(board.units(), {7, 7}, {7, 7});
    CHECK(board.selected() == Ids{77});
    board.selection.pick_rectangle(board.units(), {1, 3}, {2, 3});
    CHECK(board.selected() == Ids{31, 32});
}

TEST_CASE("a quad picks the same units for every order of its corners") {
    Board board;
    const std::array<vec2, 4> diamond{{{5, 3.5f}, {6.5f, 5}, {5, 6.5f}, {3.5f, 5}}};
    std::array<std::size_t, 4> order{0, 1, 2, 3};
    do {
        board.selection.pick_quad(
            board.units(), {diamond[order[0]], diamond[order[1]], diamond[order[2]], diamond[order[3]]});
        CHECK(board.selected() == Ids{45, 54, 55, 56, 65});
    } while (std::next_permutation(order.begin(), order.end()));
}

TEST_CASE("picking one of a group picks all, until it is ungrouped") {
    Board board;
    board.selection.select(Ids{3, 1, 2, 3});
    board.selection.group();
    board.selection.pick_point(board.units(), {2, 0});
    CHECK(board.selected() == Ids{1, 2, 3});
    board.selection.forget(2);
    board.selection.select(Ids{3, 9});
    CHECK(board.selected() == Ids{1, 3, 9});
    board.selection.ungroup();
    board.selection.select(Ids{3});
    CHECK(board.selected() == Ids{3});
}

TEST_CASE("control groups are stored, added to, recalled and saved") {
    Board board;
    board.selection.select(Ids{1, 2});
    board.selection.store(4);
    board.selection.select(Ids{7, 8});
    board.selection.group();
    board.selection.store(4, Pick::add);
    board.selection.store(Selection::control_group_count - 1);
    board.selection.forget(1);
    board.selection.clear();

    std::vector<std::byte> bytes;
    board.selection.save(bytes);
    board.selection = must(Selection::load(bytes));
    board.selection.recall(4);
    CHECK(board.selected() == Ids{2, 7, 8});
    board.selection.recall(0, Pick::add);
    CHECK(board.selected() == Ids{2, 7, 8});
    board.selection.select(Ids{7});
    CHECK(board.selected() == Ids{7, 8});
    bytes[20] ^= std::byte{1};
    CHECK(refused_with(Selection::load(bytes), "corrupt"));
}

TEST_CASE("forgetting many leaves what a selection would hold had they never been in it") {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        tactica::Random random(seed);
        const auto some = [&](std::uint64_t first, std::uint32_t range) {
            Ids ids(random.below(2 * range));
            for (std::uint64_t& id : ids) id = first + random.below(range);
            return ids;
        };
        const Ids dead = some(0, 130);
        Selection together;
        Selection without;
        for (int number = 0; number < 12; ++number) {
            const bool is_group = number < 10;
            Ids ids = is_group ? some(10 * static_cast<std::uint64_t>(number), 10) : some(100, 30);
            for (Selection* each : {&together, &without}) {
                each->select(ids);
                if (is_group) each->group();
                each->store(number);
                std::erase_if(ids, [&](std::uint64_t id) { return std::ranges::count(dead, id) > 0; });
            }
        }
        Selection one_by_one = together;
        together.forget_each(dead);
        for (const std::uint64_t id : dead) one_by_one.forget(id);
        std::vector<std::byte> expected;
        std::vector<std::byte> bytes;
        without.save(expected);
        for (const Selection* each : {&together, &one_by_one}) {
            each->save(bytes);
            CHECK(bytes == expected);
        }
        together.forget_each(together.ids());
        CHECK(together.ids().empty());
    }
}

TEST_CASE("a selection saved by 0.1.0 loads whole, and saves as it came") {
    const std::vector<std::byte> bytes = support::sample_bytes("formation/samples/selection_v1.bin");
    Board board;
    board.selection = must(Selection::load(bytes));
    std::vector<std::byte> again;
    board.selection.save(again);
    CHECK(again == bytes);
    CHECK(board.selected() == Ids{9, 11});
    board.selection.recall(63);
    CHECK(board.selected() == Ids{6, 7, std::uint64_t{1} << 40});
    board.selection.select(Ids{5});
    CHECK(board.selected() == Ids{4, 5});
}

TEST_CASE("bad picks are refused and change nothing, and broken units are passed over") {
    Board board;
    board.selection.select(Ids{5});
    CHECK(refused_with(board.selection.pick_point(board.units(), {support::nan, 0}), "point"));
    CHECK(refused_with(board.selection.pick_point(board.units(), {0, 0}, Pick::add, -1), "tolerance"));
    CHECK(refused_with(board.selection.pick_rectangle(board.units(), {0, 0}, {1e30f, 0}), "corner"));
    CHECK(refused_with(board.selection.pick_point({.ids = board.ids}, {0, 0}), "positions"));
    CHECK(refused_with(board.selection.store(-1), "number"));
    CHECK(refused_with(board.selection.recall(64), "number"));
    CHECK(board.selected() == Ids{5});
    board.positions[0].x = support::nan;
    board.selection.pick_rectangle(board.units(), vec2(-1e9f), vec2(1e9f));
    CHECK(board.selected().size() == 99);
}

} // namespace
} // namespace parade
