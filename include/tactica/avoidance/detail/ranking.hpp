#pragma once

// The nearest few candidates of several units at once: one lane per unit, each candidate broadcast.

#include <tactica/avoidance/detail/bodies.hpp>
#include <tactica/avoidance/detail/half_planes.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::avoidance::detail {

/// A positive float whose lowest bits are replaced by a tag, so that sorting the floats carries the tags.
[[nodiscard]] inline float tagged(float value, std::uint32_t tag_bits, std::uint32_t tag) noexcept {
    return detail::from_bits<float>((detail::to_bits(value) & ~tag_bits) | tag);
}

template <class Ops>
[[nodiscard]] TACTICA_DETAIL_INLINE Wide<float, Ops> tagged(Wide<float, Ops> value, std::uint32_t tag_bits,
                                                            std::uint32_t tag) noexcept {
    const auto high = Ops::bit_clear(value.lanes, Ops::broadcast(detail::from_bits<float>(tag_bits)));
    return Wide<float, Ops>(Ops::bit_or(high, Ops::broadcast(detail::from_bits<float>(tag))));
}

/// A candidate's tag is its slot less `first_slot`, and fits in `bits`.
struct Tags {
    std::uint32_t first_slot = 0;
    std::uint32_t bits = 0xff;
};

/// Keeps each unit's smallest keys in rising order. A key is the distance to a candidate's edge, tagged.
template <class L>
class Ranking {
public:
    Ranking(const Bodies& crowd, SlotRun units, Tags tags, std::size_t most) noexcept
        : crowd_(crowd), tags_(tags), most_(most) {
        std::array<Row, 3> own{};
        for (std::uint32_t lane = 0; lane < width; ++lane) {
            const std::uint32_t slot = (std::min)(units.begin + lane, units.end - 1);
            own[0][lane] = crowd.bodies[slot].x;
            own[1][lane] = crowd.bodies[slot].y;
            own[2][lane] = to_float(slot);
            if (!crowd.filters.empty()) masks_[lane] = crowd.filters[slot].mask;
        }
        position_ = Vec<L>::load(own, 0);
        slot_ = detail::load<L>(own[2].data());
        std::fill_n(keys_.begin(), most, L(nobody));
    }

    /// Nearer runs first is quicker, since fewer of the later candidates then need a place.
    void offer(SlotRun run) noexcept {
        for (std::uint32_t first = run.begin; first < run.end; first += batch) {
            // A unit inside as many others as it can heed looks no further, or a pile would take quadratic
            // time.
            const LaneMask<L> is_looking =
                keys_[most_ - 1] > L(detail::tagged(negligible, tags_.bits, tags_.bits));
            if (!detail::any(is_looking)) return;
            std::array<std::uint32_t, batch> slots; // NOLINT(*-member-init): the counted part is filled next
            const std::size_t count = shortlist({first, (std::min)(first + batch, run.end)}, slots.data());
            std::array<L, batch + 1> keys; // NOLINT(*-member-init): likewise
            for (std::size_t i = 0; i < count; ++i) keys[i] = key_of(slots[i], is_looking);
            keys[count] = L(nobody);
            for (std::size_t i = 0; i < count; i += 2) insert(keys[i], keys[i + 1]);
        }
    }

    /// Calls `take(lane, count)` for the first `units` lanes, after writing each one's slots `most` apart.
    template <class Take>
    void write(std::size_t units, std::uint32_t* slots, const Take& take) const noexcept {
        std::array<Row, most_neighbours> stored; // NOLINT(*-member-init): the used part is filled next
        const std::size_t most = most_;
        const Tags tags = tags_;
        for (std::size_t k = 0; k < most; ++k) detail::store(stored[k].data(), keys_[k]);
        for (std::size_t lane = 0; lane < units; ++lane, slots += most) {
            for (std::size_t k = 0; k < most; ++k) {
                slots[k] = tags.first_slot + (detail::to_bits(stored[k][lane]) & tags.bits);
            }
            std::size_t count = most;
            while (count > 0 && stored[count - 1][lane] == nobody) --count;
            take(lane, count);
        }
    }

private:
    static constexpr std::size_t width = lane_count<L>;
    static constexpr std::uint32_t batch = 48;
    static constexpr float nobody = 0x1p100f;
    using Row = std::array<float, width>;

    [[nodiscard]] static TACTICA_DETAIL_INLINE L squared_distance(const Vec<L>& from,
                                                                  const Body& to) noexcept {
        const Vec<L> offset = Vec<L>{{L(to.x), L(to.y)}} - from;
        return detail::dot(offset, offset);
    }

    /// Those of the run that may beat some lane's last key.
    [[nodiscard]] std::size_t shortlist(SlotRun run, std::uint32_t* slots) const noexcept {
        const L last = detail::tagged(keys_[most_ - 1], tags_.bits, tags_.bits);
        const L limit = detail::lesser(last + L(crowd_.largest_radius), L(crowd_.reach)) * L(1.001f);
        const L limit_squared = limit * limit;
        const Vec<L> position = position_;
        const Body* const bodies = crowd_.bodies.data();
        std::size_t count = 0;
        for (std::uint32_t slot = run.begin; slot < run.end; ++slot) {
            slots[count] = slot;
            count += detail::any(squared_distance(position, bodies[slot]) <= limit_squared) ? 1U : 0U;
        }
        return count;
    }

    [[nodiscard]] TACTICA_DETAIL_INLINE L key_of(std::uint32_t slot, LaneMask<L> is_looking) const noexcept {
        const Body& other = crowd_.bodies[slot];
        const L distance = detail::square_root(squared_distance(position_, other));
        LaneMask<L> counts = is_looking && distance <= L(crowd_.reach) && slot_ != L(to_float(slot));
        if (!crowd_.filters.empty()) counts = counts && avoids(crowd_.filters[slot].layers);
        const L to_edge = detail::greater(distance - L(other.radius), L(negligible));
        return detail::select(counts, detail::tagged(to_edge, tags_.bits, slot - tags_.first_slot),
                              L(nobody));
    }

    [[nodiscard]] LaneMask<L> avoids(std::uint32_t layers) const noexcept {
        Row shared{};
        for (std::size_t lane = 0; lane < width; ++lane) {
            shared[lane] = static_cast<float>(static_cast<std::int32_t>(masks_[lane] & layers));
        }
        return detail::load<L>(shared.data()) != L(0);
    }

    /// Two at a time halves the loads and stores.
    TACTICA_DETAIL_INLINE void insert(L first, L second) noexcept {
        for (L *held = keys_.data(), *const end = held + most_; held != end; ++held) {
            const L smaller = detail::lesser(*held, first);
            first = detail::greater(*held, first);
            *held = detail::lesser(smaller, second);
            second = detail::greater(smaller, second);
        }
    }

    std::array<L, most_neighbours> keys_;
    Vec<L> position_;
    L slot_;
    std::array<std::uint32_t, width> masks_{};
    const Bodies& crowd_;
    Tags tags_;
    std::size_t most_;
};

} // namespace TACTICA_NAMESPACE::avoidance::detail
