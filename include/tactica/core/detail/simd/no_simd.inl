// For a target with no registers of several numbers, and for TACTICA_NO_SIMD.

namespace TACTICA_NAMESPACE::detail::TACTICA_DETAIL_SET {

/// Copies one index for each lane of floats, adding `offset`.
inline void offset_indices(std::uint32_t* to, const std::uint32_t* from, std::uint32_t offset) noexcept {
    *to = *from + offset;
}

} // namespace TACTICA_NAMESPACE::detail::TACTICA_DETAIL_SET
