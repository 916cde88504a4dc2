#pragma once

// Loading one record of eight floats per lane, as eight lane values.

#include <tactica/avoidance/settings.hpp>
#include <tactica/core/simd.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace TACTICA_NAMESPACE::avoidance::detail {

template <class L>
struct Transpose {
    /// Floats `first` to `first + 3` of the record that each lane picks.
    template <class Record>
    [[nodiscard]] static TACTICA_DETAIL_INLINE std::array<L, 4>
    four_fields(const Record* records, const std::uint32_t* picks, std::size_t first) noexcept {
        std::array<std::array<float, lane_count<L>>, 4> fields{};
        for (std::size_t lane = 0; lane < lane_count<L>; ++lane) {
            std::array<float, sizeof(Record) / sizeof(float)> record{};
            std::memcpy(record.data(), records + picks[lane], sizeof(Record));
            for (std::size_t field = 0; field < 4; ++field) fields[field][lane] = record[first + field];
        }
        return {detail::load<L>(fields[0].data()), detail::load<L>(fields[1].data()),
                detail::load<L>(fields[2].data()), detail::load<L>(fields[3].data())};
    }
};

#if defined(__AVX2__) && !defined(TACTICA_NO_SIMD)
// Compilers find these shuffles for four lanes, but not for eight.
template <>
struct Transpose<Lanes<float>> {
    using L = Lanes<float>;

    template <class Record>
    [[nodiscard]] static TACTICA_DETAIL_INLINE std::array<L, 4>
    four_fields(const Record* records, const std::uint32_t* picks, std::size_t first) noexcept {
        const auto half = [&](std::size_t lane) {
            return _mm_loadu_ps(reinterpret_cast<const float*>(records + picks[lane]) + first);
        };
        const auto row = [&](std::size_t lane) {
            return _mm256_insertf128_ps(_mm256_castps128_ps256(half(lane)), half(lane + 4), 1);
        };
        const __m256 a = row(0);
        const __m256 b = row(1);
        const __m256 c = row(2);
        const __m256 d = row(3);
        const __m256 ab_low = _mm256_unpacklo_ps(a, b);
        const __m256 cd_low = _mm256_unpacklo_ps(c, d);
        const __m256 ab_high = _mm256_unpackhi_ps(a, b);
        const __m256 cd_high = _mm256_unpackhi_ps(c, d);
        return {L(_mm256_shuffle_ps(ab_low, cd_low, 0x44)), L(_mm256_shuffle_ps(ab_low, cd_low, 0xee)),
                L(_mm256_shuffle_ps(ab_high, cd_high, 0x44)), L(_mm256_shuffle_ps(ab_high, cd_high, 0xee))};
    }
};
#endif

} // namespace TACTICA_NAMESPACE::avoidance::detail
