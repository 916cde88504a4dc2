// Moves vectors of two or three adjoining floats, `stride` bytes apart, to and from one column per axis. Each
// function copies as many as suit whole registers, and returns how many that is.

namespace TACTICA_NAMESPACE::detail::TACTICA_DETAIL_SET {

template <std::size_t Axes, class L = Lanes<float>>
std::size_t read_packed([[maybe_unused]] const std::byte* vectors, [[maybe_unused]] std::size_t stride,
                        [[maybe_unused]] std::size_t count,
                        [[maybe_unused]] const AxisPointers& columns) noexcept {
    std::size_t done = 0;
#ifdef TACTICA_DETAIL_X86
    auto* const xs = static_cast<float*>(columns[0]);
    auto* const ys = static_cast<float*>(columns[1]);
    [[maybe_unused]] auto* const zs = static_cast<float*>(columns[2]);
    const auto at = [&](std::size_t lane) { return reinterpret_cast<const float*>(vectors + lane * stride); };
    if constexpr (Axes == 3 && lane_count<L> > 4) {
        for (; done + lane_count<L> <= count; done += lane_count<L>, vectors += lane_count<L> * stride) {
            const std::array<L, 4> axes = detail::load_quads<L, 3>(at);
            detail::store(xs + done, axes[0]);
            detail::store(ys + done, axes[1]);
            detail::store(zs + done, axes[2]);
        }
    }
    for (; done + 4 <= count; done += 4, vectors += 4 * stride) {
        const auto pair = [&](std::size_t lane) { return reinterpret_cast<const __m64*>(at(lane)); };
        const __m128 early = _mm_loadh_pi(_mm_loadl_pi(_mm_setzero_ps(), pair(0)), pair(1));
        const __m128 late = _mm_loadh_pi(_mm_loadl_pi(_mm_setzero_ps(), pair(2)), pair(3));
        _mm_storeu_ps(xs + done, _mm_shuffle_ps(early, late, 0x88));
        _mm_storeu_ps(ys + done, _mm_shuffle_ps(early, late, 0xdd));
        if constexpr (Axes == 3)
            _mm_storeu_ps(zs + done, _mm_setr_ps(at(0)[2], at(1)[2], at(2)[2], at(3)[2]));
    }
#endif
    return done;
}

/// Stores limit this, so wider registers gain nothing.
template <std::size_t Axes>
std::size_t write_packed([[maybe_unused]] std::byte* vectors, [[maybe_unused]] std::size_t stride,
                         [[maybe_unused]] std::size_t count,
                         [[maybe_unused]] const AxisPointers& columns) noexcept {
    std::size_t done = 0;
#ifdef TACTICA_DETAIL_X86
    const auto* const xs = static_cast<const float*>(columns[0]);
    const auto* const ys = static_cast<const float*>(columns[1]);
    [[maybe_unused]] const auto* const zs = static_cast<const float*>(columns[2]);
    const auto write_two = [&](__m128 pairs) {
        auto* const early = reinterpret_cast<float*>(vectors);
        auto* const late = reinterpret_cast<float*>(vectors + stride);
        _mm_storel_pi(reinterpret_cast<__m64*>(early), pairs);
        if constexpr (Axes == 3) early[2] = zs[done];
        _mm_storeh_pi(reinterpret_cast<__m64*>(late), pairs);
        if constexpr (Axes == 3) late[2] = zs[done + 1];
        done += 2;
        vectors += 2 * stride;
    };
    while (done + 4 <= count) { // NOLINT(bugprone-infinite-loop): write_two counts
        const __m128 x = _mm_loadu_ps(xs + done);
        const __m128 y = _mm_loadu_ps(ys + done);
        write_two(_mm_unpacklo_ps(x, y));
        write_two(_mm_unpackhi_ps(x, y));
    }
#endif
    return done;
}

} // namespace TACTICA_NAMESPACE::detail::TACTICA_DETAIL_SET
