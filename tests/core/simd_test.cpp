#include "tests/support/helpers.hpp"

#include <tactica/core/detail/simd/lane_vector.hpp>
#include <tactica/core/detail/simd/quads.hpp>

#include <array>
#include <cmath>

using namespace tactica;

namespace {

/// Holds `operation` on lanes against the same on each scalar, bit for bit.
template <class T>
bool lanes_match_scalars(const auto& operation) {
    using L = detail::Lanes<T>;
    Random random(5);
    for (int round = 0; round < 200; ++round) {
        std::array<T, detail::most_lanes> a{};
        std::array<T, detail::most_lanes> b{};
        std::array<T, detail::most_lanes> result{};
        for (std::size_t i = 0; i < a.size(); ++i) {
            a[i] = random.chance(0.1f) ? T(-0.0) : static_cast<T>(random.uniform(-100, 100));
            b[i] = random.chance(0.2f) ? std::abs(a[i]) : static_cast<T>(random.uniform(-100, 100));
        }
        detail::store(result.data(), operation(detail::load<L>(a.data()), detail::load<L>(b.data())));
        for (std::size_t i = 0; i < detail::lane_count<L>; ++i) {
            if (detail::to_bits(result[i]) != detail::to_bits(operation(a[i], b[i]))) return false;
        }
    }
    return true;
}

} // namespace

TEST_CASE_TEMPLATE("each lane gives the bits of a scalar", T, float, double) {
    using namespace tactica::detail;
    CHECK(lanes_match_scalars<T>([](auto a, auto b) { return (a + b) * a - b; }));
    CHECK(lanes_match_scalars<T>([](auto a, auto b) { return -a / (absolute(b) + T(1)); }));
    CHECK(lanes_match_scalars<T>([](auto a, auto) { return square_root(absolute(a)); }));
    CHECK(lanes_match_scalars<T>([](auto a, auto b) { return lesser(a, b); }));
    CHECK(lanes_match_scalars<T>([](auto a, auto b) { return greater(a, b); }));
    CHECK(lanes_match_scalars<T>([](auto a, auto b) { return select(a <= b && !(a == b), a, -b); }));
    CHECK(lanes_match_scalars<T>([](auto a, auto b) { return keep(a > b || b >= T(50), a); }));
    CHECK(lanes_match_scalars<T>([](auto a, auto b) { return keep(a != b, truncated(a)); }));
}

TEST_CASE_TEMPLATE("masks tell which lanes are finite", T, float, double) {
    using L = detail::Lanes<T>;
    using Limits = std::numeric_limits<T>;
    const std::array<T, 8> values{T(0),          Limits::quiet_NaN(), Limits::max(), -Limits::infinity(),
                                  Limits::min(), Limits::infinity(),  T(-2),         Limits::denorm_min()};
    unsigned finite = 0;
    for (std::size_t i = 0; i < values.size(); i += detail::lane_count<L>) {
        finite |= detail::mask_bits(detail::is_finite(detail::load<L>(&values[i]))) << i;
    }
    CHECK(finite == 0b1101'0101);
    CHECK(detail::all(L(T(1)) < L(T(2))));
    CHECK_FALSE(detail::any(L(T(2)) < L(T(1))));
}

TEST_CASE_TEMPLATE("quads become lanes, and lanes quads", L, float, detail::Lanes<float>) {
    using Quads = std::array<std::array<float, 4>, detail::lane_count<L>>;
    Quads quads{};
    for (std::size_t i = 0; i < 4 * quads.size(); ++i) quads[i / 4][i % 4] = static_cast<float>(i + 1);
    const auto values = detail::load_quads<L>([&](std::size_t lane) { return quads[lane].data(); });
    for (std::size_t field = 0; field < 4; ++field) {
        std::array<float, detail::lane_count<L>> lanes{};
        detail::store(lanes.data(), values[field]);
        for (std::size_t lane = 0; lane < lanes.size(); ++lane) CHECK(lanes[lane] == quads[lane][field]);
    }
    Quads again{};
    detail::store_quads([&](std::size_t lane) { return again[lane].data(); }, values);
    CHECK(again == quads);
}

TEST_CASE("lane vectors multiply as vectors do") {
    using V = detail::LaneVector<float, 3>;
    const V a = V::broadcast(glm::vec3(1, 2, 3));
    const V b = V::broadcast(glm::vec3(4, 5, 6));
    CHECK(detail::dot(a, b) == 32);
    CHECK(detail::to_glm<glm::vec3>(detail::cross(a, b)) == glm::vec3(-3, 6, -3));
    CHECK(detail::to_glm<glm::vec3>(detail::select(false, a, b - a * 2.0f)) == glm::vec3(2, 1, 0));
}
