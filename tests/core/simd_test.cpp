#include "tests/support/helpers.hpp"
#include "tests/support/instruction_sets.hpp"

#include <tactica/core/detail/simd/lanes.hpp>

#include <array>
#include <cmath>
#include <map>

namespace TACTICA_NAMESPACE::lane_checks::detail {
using namespace tactica::detail;
} // namespace TACTICA_NAMESPACE::lane_checks::detail

#define TACTICA_DETAIL_MODULE lane_checks
#define TACTICA_DETAIL_KERNELS "tests/core/lane_checks.inl"
#include <tactica/core/detail/simd/each_set.inl>

namespace TACTICA_NAMESPACE::lane_checks {

TEST_CASE_TEMPLATE("each lane gives the bits of a scalar", T, float, double) {
    support::on_each_instruction_set([] {
        CHECK(TACTICA_DETAIL_DISPATCH(arithmetic_agrees<T>)());
        CHECK(TACTICA_DETAIL_DISPATCH(masks_agree<T>)());
    });
}

TEST_CASE_TEMPLATE("masks tell which lanes are finite", T, float, double) {
    using Limits = std::numeric_limits<T>;
    std::array<T, detail::most_lanes> values{
        T(0),          Limits::quiet_NaN(), Limits::max(), -Limits::infinity(),
        Limits::min(), Limits::infinity(),  T(-2),         Limits::denorm_min()};
    values[14] = Limits::quiet_NaN();
    support::on_each_instruction_set(
        [&] { CHECK(TACTICA_DETAIL_DISPATCH(finite_bits<T>)(values.data()) == 0b1011'1111'1101'0101); });
}

TEST_CASE("quads become lanes, and lanes are reduced") {
    support::on_each_instruction_set([] {
        CHECK(TACTICA_DETAIL_DISPATCH(quads_agree<>)());
        CHECK(TACTICA_DETAIL_DISPATCH(reductions_agree<>)());
    });
}

TEST_CASE("kernels run on the instruction set that is named, within the cap") {
    const std::map<std::string, std::size_t> widths{{"scalar", 1},    {"SSE2", 4}, {"NEON", 4},
                                                    {"wasm SIMD", 4}, {"AVX2", 8}, {"AVX-512", 16}};
    support::on_each_instruction_set([&] {
        CHECK(TACTICA_DETAIL_DISPATCH(floats_in_a_register<>)() == widths.at(active_instruction_set()));
    });
    cap_instruction_set(InstructionSet::sse2);
    CHECK(std::string(active_instruction_set()) == instruction_set);
    cap_instruction_set(InstructionSet::avx512);
}

TEST_CASE("lane vectors multiply as vectors do") {
    using V = detail::LaneVector<float, 3>;
    const V a = V::broadcast(glm::vec3(1, 2, 3));
    const V b = V::broadcast(glm::vec3(4, 5, 6));
    CHECK(detail::dot(a, b) == 32);
    CHECK(detail::to_glm<glm::vec3>(detail::cross(a, b)) == glm::vec3(-3, 6, -3));
    CHECK(detail::to_glm<glm::vec3>(detail::select(false, a, b - a * 2.0f)) == glm::vec3(2, 1, 0));
}

} // namespace TACTICA_NAMESPACE::lane_checks
