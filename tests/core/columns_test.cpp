#include "tests/support/helpers.hpp"
#include "tests/support/instruction_sets.hpp"

#include <tactica/core/detail/columns/unit_columns.hpp>

#include <map>

using namespace tactica;

TEST_CASE("an id map still finds every other id after some are erased") {
    detail::IdMap map;
    std::map<std::uint64_t, std::uint32_t> plain;
    tactica::Random random(2);
    for (std::uint32_t index = 0; index < 2000; ++index) {
        const std::uint64_t id = random.below(60);
        if (plain.erase(id) > 0) {
            map.erase(id);
        } else {
            map.insert(id, plain[id] = index);
        }
        for (std::uint64_t other = 0; other < 60; ++other)
            REQUIRE(map.find(other) == (plain.contains(other) ? plain[other] : detail::IdMap::absent));
    }
}

TEST_CASE("an id map finds what an ordered map does, as it grows") {
    Random random(8);
    detail::IdMap map;
    std::map<std::uint64_t, std::uint32_t> expected;
    CHECK(map.find(0) == detail::IdMap::absent);
    for (std::uint32_t index = 0; index < 3000; ++index) {
        const std::uint64_t id = std::uint64_t{random.below(2000)} << (index % 2 == 0 ? 0 : 50);
        const auto [entry, is_new] = expected.emplace(id, index);
        REQUIRE(map.insert(id, index) == (is_new ? detail::IdMap::absent : entry->second));
    }
    for (std::uint64_t id = 0; id < 2100; ++id) {
        REQUIRE(map.find(id) == (expected.contains(id) ? expected[id] : detail::IdMap::absent));
    }
}

TEST_CASE("units' ids say when they have changed, and twins are refused every time") {
    std::vector<std::uint64_t> given(300);
    std::iota(given.begin(), given.end(), std::uint64_t{10});
    detail::UnitIds ids;
    CHECK(support::must(ids.read(given)));
    CHECK_FALSE(support::must(ids.read(given)));
    given[299] = 5;
    CHECK(support::must(ids.read(given)));
    CHECK(ids.index_of(5) == 299);
    CHECK(ids.index_of(309) == detail::IdMap::absent);
    given[200] = 11;
    for (int call = 0; call < 2; ++call)
        CHECK(support::refused_with(ids.read(given), "units 1 and 200 both have 11"));
}

TEST_CASE("screening skips what is not finite and holds the rest within limits, wherever it lies") {
    support::on_each_instruction_set([] {
        constexpr std::size_t count = 37;
        for (std::size_t bad = 0; bad < count; ++bad) {
            std::array<float, count> values{};
            std::array<std::uint8_t, count> skipped{};
            for (std::size_t i = 0; i < count; ++i) values[i] = static_cast<float>(i) - 5;
            values[bad] = bad % 2 == 0 ? support::nan : -support::infinity;
            CHECK(detail::find_not_finite(values.data(), 0, count) == bad);
            CHECK(support::runs_cleanly(
                [&] { detail::screen(values.data(), count, {0, 20}, skipped.data()); }));
            for (std::size_t i = 0; i < count; ++i) {
                REQUIRE(skipped[i] == (i == bad ? 1 : 0));
                REQUIRE(values[i] == (i == bad ? 0 : std::clamp(static_cast<float>(i) - 5, 0.0f, 20.0f)));
            }
        }
    });
}

TEST_CASE("vectors of any count are copied both ways, and their neighbours are left alone") {
    struct Padded {
        float before;
        glm::vec3 value;
        float after;
    };
    support::on_each_instruction_set([] {
        for (std::size_t count = 1; count < 40; ++count) {
            std::vector<Padded> items(count, {-1, glm::vec3(0), -2});
            detail::AxisColumns<float, 3> columns;
            columns.resize(count);
            for (std::size_t i = 0; i < 3 * count; ++i) columns[i % 3][i / 3] = static_cast<float>(i);
            const View<glm::vec3> values = view(items, &Padded::value);
            detail::scatter(values, 0, count, columns.to_read());
            detail::AxisColumns<float, 3> again;
            again.resize(count);
            detail::gather(values, 0, count, again.to_write());
            CHECK(again.axes == columns.axes);
            for (std::size_t i = 0; i < count; ++i) {
                REQUIRE(items[i].value == glm::vec3(columns[0][i], columns[1][i], columns[2][i]));
                REQUIRE((items[i].before == -1 && items[i].after == -2));
            }
        }
    });
}
