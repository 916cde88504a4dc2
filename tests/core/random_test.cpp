#include "tests/support/helpers.hpp"
#include "tests/support/wild.hpp"

#include <tactica/core/random.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <vector>

using namespace tactica;

TEST_CASE("the generator gives PCG32's published numbers") {
    Random random(42, 54);
    for (const std::uint32_t expected : {0xa15c02b7U, 0x7b47f409U, 0xba1d3330U, 0x83d2f293U, 0xbfa4784bU}) {
        CHECK(random.next() == expected);
    }
    Random resumed(random.state());
    CHECK(resumed.next() == random.next());
    CHECK(Random(1, 0).next() != Random(1, 1).next());
}

TEST_CASE("draws have the moments of their distributions") {
    Random random(7);
    constexpr int draws = 100'000;
    double uniform_sum = 0;
    double normal_sum = 0;
    double normal_squares = 0;
    int low_third = 0;
    for (int i = 0; i < draws; ++i) {
        uniform_sum += random.uniform(2, 4);
        const double normal = random.normal();
        normal_sum += normal;
        normal_squares += normal * normal;
        // A plain remainder would put half of these in the lowest third.
        low_third += random.below(0xc000'0000) < 0x4000'0000 ? 1 : 0;
    }
    CHECK(std::abs(uniform_sum / draws - 3) < 0.01);
    CHECK(std::abs(normal_sum / draws) < 0.015);
    CHECK(std::abs(normal_squares / draws - 1) < 0.02);
    CHECK(std::abs(low_third - draws / 3) < 700);
    CHECK(random.below(0) == 0);
}

TEST_CASE("every order of a shuffle is as likely") {
    Random random(8);
    std::map<std::array<int, 3>, int> seen;
    for (int i = 0; i < 6000; ++i) {
        std::array items{0, 1, 2};
        random.shuffle(items);
        ++seen[items];
    }
    CHECK(seen.size() == 6);
    for (const auto& entry : seen) CHECK(std::abs(entry.second - 1000) < 120);
}

TEST_CASE("a draw is finite and between its bounds, whatever their size and order, and raises no trap") {
    Random random(9);
    for (int round = 0; round < 3000; ++round) {
        const auto low = support::wild_number<float>(random, true);
        const auto high = support::wild_number<float>(random, true);
        if (std::isnan(low) || std::isnan(high) || (std::isinf(low) && low == high)) continue;
        INFO(low, " to ", high);
        float drawn = 0;
        float normal = 0;
        REQUIRE(support::runs_cleanly([&] {
            drawn = random.uniform(low, high);
            normal = random.normal();
        }));
        REQUIRE((std::isfinite(drawn) && std::isfinite(normal)));
        REQUIRE((drawn >= std::min(low, high) && drawn <= std::max(low, high)));
    }
    CHECK(random.uniform(support::infinity, support::infinity) == std::numeric_limits<float>::max());
}

TEST_CASE("chances out of range, the least and greatest bounds, and nothing to shuffle") {
    Random random(~std::uint64_t{0}, ~std::uint64_t{0});
    for (int round = 0; round < 100; ++round) {
        CHECK((random.chance(1) && random.chance(support::infinity)));
        CHECK(!(random.chance(0) || random.chance(-1) || random.chance(support::nan)));
        CHECK((random.below(1) == 0 && random.below(0xffff'ffff) < 0xffff'ffff));
    }
    const Random before = random;
    random.shuffle(std::vector<int>());
    random.shuffle(std::array{7});
    CHECK(random == before);
}
