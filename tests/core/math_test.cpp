#include "tests/support/helpers.hpp"
#include "tests/support/wild.hpp"

#include <tactica/core/math.hpp>
#include <tactica/core/vector.hpp>

#include <algorithm>
#include <array>
#include <cmath>

using namespace tactica;

namespace {

double draw(Random& random, double low, double high) {
    const double coarse = random.next() * 0x1p-32;
    return low + (high - low) * (coarse + random.next() * 0x1p-64);
}

/// The worst error in ulps over seeded points, against the standard library in long double.
template <class T>
double worst_ulps(double low, double high, const auto& ours, const auto& reference) {
    Random random(9);
    long double worst = 0;
    for (int i = 0; i < 20'000; ++i) {
        const auto x = static_cast<T>(draw(random, low, high));
        const long double truth = reference(static_cast<long double>(x));
        const T size = std::abs(static_cast<T>(truth));
        const T ulp = std::nextafter(size, std::numeric_limits<T>::max()) - size;
        worst = std::max(worst, std::abs(ours(x) - truth) / ulp);
    }
    return static_cast<double>(worst);
}

} // namespace

TEST_CASE_TEMPLATE("portable functions keep their error bounds", T, float, double) {
    const double bound = sizeof(T) == 4 ? 1 : 4;
    const auto within_bound = [&](double low, double high, const auto& ours, const auto& reference) {
        CAPTURE(high);
        CHECK(worst_ulps<T>(low, high, ours, reference) <= bound);
    };
    for (const double reach : {1e-8, 1.0, 80.0}) {
        within_bound(-reach, reach, math::exp<T>, [](long double x) { return std::exp(x); });
        within_bound(-reach, reach, math::expm1<T>, [](long double x) { return std::expm1(x); });
        within_bound(-reach, reach, math::tanh<T>, [](long double x) { return std::tanh(x); });
        within_bound(0, 2 * reach, math::log<T>, [](long double x) { return std::log(x); });
        for (const T run : {T(1), T(-3)}) {
            within_bound(
                -reach, reach, [&](T y) { return math::atan2(y, run); },
                [&](long double y) { return std::atan2(y, static_cast<long double>(run)); });
        }
    }
    within_bound(-1, 1, math::acos<T>, [](long double x) { return std::acos(x); });
    within_bound(
        0.8, 1.2, [](T x) { return math::pow(x, T(2.5)); }, [](long double x) { return std::pow(x, 2.5L); });
}

TEST_CASE("sine and cosine keep their error bound") {
    Random random(3);
    long double worst = 0;
    for (int i = 0; i < 40'000; ++i) {
        const double x = draw(random, -1, 1) * (i % 2 == 0 ? 7 : 1e6);
        worst = std::max({worst, std::abs(math::sin(x) - std::sin(static_cast<long double>(x))),
                          std::abs(math::cos(x) - std::cos(static_cast<long double>(x)))});
    }
    CHECK(worst < 3e-16L);
    CHECK(std::abs(math::sin(1e9) - std::sin(1e9)) < 5e-8);
}

TEST_CASE("finite input at the extremes gives finite results") {
    CHECK(std::abs(math::sin(1e300)) <= 1);
    CHECK(math::exp(1e9f) == std::numeric_limits<float>::max());
    CHECK(math::exp(-1e300) == 0);
    CHECK(math::exp(709.7) == doctest::Approx(std::exp(709.7)));
    CHECK(math::log(0.0f) == std::numeric_limits<float>::lowest());
    CHECK(math::log(5e-324) == doctest::Approx(-1074 * std::numbers::ln2));
    CHECK(math::tanh(1e308) == 1);
    CHECK(math::atan2(0.0, 0.0) == 0);
    CHECK(math::acos(1.0001f) == 0);
    CHECK(math::pow(0.0, 2.0) == 0);
}

TEST_CASE_TEMPLATE("an infinity gives the limit, held to what is finite", T, float, double) {
    constexpr T infinity = std::numeric_limits<T>::infinity();
    constexpr T largest = std::numeric_limits<T>::max();
    CHECK(math::atan2(infinity, -infinity) == doctest::Approx(0.75 * std::numbers::pi));
    CHECK(math::pow(T(1), infinity) == 1);
    CHECK(math::pow(T(0.5), infinity) == 0);
    CHECK(math::pow(infinity, T(2)) == largest);
    CHECK(math::expm1(-infinity) == -1);
    CHECK(math::log(infinity) == largest);
    CHECK(math::tanh(-infinity) == -1);
    CHECK(math::sin(infinity) == 0);
    CHECK(math::cos(-infinity) == 1);
}

TEST_CASE_TEMPLATE("only a NaN gives a NaN or a trap, and nothing gives an infinity", T, float, double) {
    Random random(4);
    for (int round = 0; round < 3000; ++round) {
        const T x = support::wild_number<T>(random, true);
        const T y = support::wild_number<T>(random, true);
        if (std::isnan(y)) continue;
        INFO(x, ", ", y);
        std::array<T, 10> results{};
        const bool traps = support::would_trap([&] {
            results = {math::sin(x), math::cos(x),  math::acos(x),     math::exp(x),      math::expm1(x),
                       math::log(x), math::tanh(x), math::atan2(x, y), math::atan2(y, x), math::pow(x, y)};
        });
        if (std::isnan(x) && y == 0) continue;
        for (const T result : results) REQUIRE((std::isnan(x) ? std::isnan(result) : std::isfinite(result)));
        REQUIRE((std::isnan(x) || !traps));
    }
}

TEST_CASE("directions are unit vectors at any scale") {
    const glm::vec2 fallback(0, 1);
    for (const float scale : {1e-30f, 1.0f, 1e30f}) {
        const glm::vec2 direction = detail::direction_or(glm::vec2(3, 4) * scale, fallback);
        CHECK(detail::distance(direction, glm::vec2(0.6f, 0.8f)) < 1e-6f);
    }
    CHECK(detail::direction_or(glm::vec2(0), fallback) == fallback);
    CHECK(detail::direction_or(glm::vec2(support::nan), fallback) == fallback);
    CHECK(detail::limited(glm::vec2(3e30f, 0), 2.0f) == glm::vec2(2, 0));
    CHECK(detail::limited(glm::vec2(1, 0), 2.0f) == glm::vec2(1, 0));
}
