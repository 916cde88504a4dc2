// Holds one instruction set's lanes against plain numbers. Each check says whether they agree.

namespace TACTICA_NAMESPACE::lane_checks::detail::TACTICA_DETAIL_SET {

/// Bit for bit, on random operands with many ties and zeros.
template <class T, class Operation>
bool matches_scalars(const Operation& operation) {
    using L = Lanes<T>;
    Random random(5);
    for (int round = 0; round < 200; ++round) {
        std::array<T, most_lanes> a{};
        std::array<T, most_lanes> b{};
        std::array<T, most_lanes> result{};
        for (std::size_t i = 0; i < a.size(); ++i) {
            a[i] = random.chance(0.1f) ? T(-0.0) : static_cast<T>(random.uniform(-100, 100));
            b[i] = random.chance(0.2f) ? std::abs(a[i]) : static_cast<T>(random.uniform(-100, 100));
        }
        detail::store(result.data(), operation(detail::load<L>(a.data()), detail::load<L>(b.data())));
        for (std::size_t i = 0; i < lane_count<L>; ++i) {
            if (detail::to_bits(result[i]) != detail::to_bits(operation(a[i], b[i]))) return false;
        }
    }
    return true;
}

template <class T>
bool arithmetic_agrees() {
    return matches_scalars<T>([](auto a, auto b) { return (a + b) * a - b; }) &&
           matches_scalars<T>([](auto a, auto b) { return -a / (absolute(b) + T(1)); }) &&
           matches_scalars<T>([](auto a, auto) { return square_root(absolute(a)); }) &&
           matches_scalars<T>([](auto a, auto b) { return lesser(a, b); }) &&
           matches_scalars<T>([](auto a, auto b) { return greater(a, b); });
}

template <class T>
bool masks_agree() {
    return matches_scalars<T>([](auto a, auto b) { return select(a <= b && !(a == b), a, -b); }) &&
           matches_scalars<T>([](auto a, auto b) { return keep(a > b || b >= T(50), a); }) &&
           matches_scalars<T>([](auto a, auto b) { return keep(a != b, truncated(a)); }) &&
           matches_scalars<T>([](auto a, auto b) { return add_where(a < b, b, a); }) &&
           detail::all(Lanes<T>(T(1)) < Lanes<T>(T(2))) && !detail::any(Lanes<T>(T(2)) < Lanes<T>(T(1)));
}

/// A bit for each of `most_lanes` values.
template <class T>
unsigned finite_bits(const T* values) {
    unsigned finite = 0;
    for (std::size_t i = 0; i < most_lanes; i += lane_count<Lanes<T>>) {
        finite |= detail::mask_bits(detail::is_finite(detail::load<Lanes<T>>(values + i))) << i;
    }
    return finite;
}

template <class L = Lanes<float>>
bool quads_agree() {
    std::array<std::array<float, 4>, lane_count<L>> quads{};
    for (std::size_t i = 0; i < 4 * quads.size(); ++i) quads[i / 4][i % 4] = static_cast<float>(i + 1);
    const auto values = detail::load_quads<L>([&](std::size_t lane) { return quads[lane].data(); });
    for (std::size_t field = 0; field < 4; ++field) {
        std::array<float, lane_count<L>> lanes{};
        detail::store(lanes.data(), values[field]);
        for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
            if (lanes[lane] != quads[lane][field]) return false;
        }
    }
    return true;
}

/// The least lane is found wherever it is, and the indices of every mask are listed.
template <class L = Lanes<float>>
bool reductions_agree() {
    for (std::size_t lane = 0; lane < lane_count<L>; ++lane) {
        if (detail::least_lane(absolute(detail::lane_numbers<L>() - L(to_float(lane))) + L(3.0f)) != 3)
            return false;
    }
    for (unsigned bits = 0; bits < 1U << lane_count<L>; ++bits) {
        std::array<std::uint32_t, most_lanes> indices{};
        const std::size_t count = detail::compress_indices(indices.data(), 100, bits);
        std::size_t listed = 0;
        for (std::uint32_t lane = 0; lane < lane_count<L>; ++lane) {
            if ((bits >> lane & 1) != 0 && indices[listed++] != 100 + lane) return false;
        }
        if (count != listed) return false;
    }
    return true;
}

template <class L = Lanes<float>>
std::size_t floats_in_a_register() {
    return lane_count<L>;
}

} // namespace TACTICA_NAMESPACE::lane_checks::detail::TACTICA_DETAIL_SET
