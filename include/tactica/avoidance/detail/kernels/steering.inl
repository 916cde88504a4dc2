// The safe velocities of a few consecutive slots: first among units, in lanes, then one by one among walls.

#include <tactica/avoidance/detail/kernels/reciprocal.inl>

// These build on it.
#include <tactica/avoidance/detail/kernels/making_way.inl>
#include <tactica/avoidance/detail/kernels/right_of_way.inl>

namespace TACTICA_NAMESPACE::avoidance::detail::TACTICA_DETAIL_SET {

template <class L>
class Steering {
public:
    Steering(const Bodies& crowd, const Surroundings& around, GroundColumns& safe_velocities) noexcept
        : crowd_(crowd), neighbours_(around.neighbours), walls_(around.walls), rates_(around.rates),
          safe_velocities_(safe_velocities) {}

    /// Steers `count` units from slot `first`; at most one per lane.
    void steer(std::size_t first, std::size_t count) noexcept {
        const auto begin = static_cast<std::uint32_t>(first);
        slots_ = detail::slots_of<L>({begin, begin + static_cast<std::uint32_t>(count)});
        const Mover<L> own = detail::load_movers<L>(crowd_, slots_);
        const L top_speed = detail::keep(detail::lane_numbers<L>() < L(to_float(count)),
                                         detail::load<L>(&crowd_.top_speeds[first]));
        meet_neighbours(own);
        const L traffic =
            crowd_.standings.empty() ? find_limits<true>(own, top_speed) : find_limits<false>(own, top_speed);
        const Vec<L> wanted =
            detail::sidestepped(limits_.of_neighbours(), own, traffic, rates_.sidestep) + dodge_.aside;
        const Choice<L> choice = detail::choose_velocity(limits_, wanted, top_speed);

        std::array<Row, 2> safe{};
        detail::keep(choice.is_found, choice.velocity).store(safe, 0);
        if (walls_.size() > 0) {
            std::array<Row, 2> aims{};
            (wanted + dodge_.ahead).store(aims, 0);
            const auto limits_of = [&](std::size_t lane, UnitLimits& to) { copy_limits(lane, to); };
            detail::steer_among_walls(crowd_, walls_, rates_,
                                      {first,
                                       count,
                                       {aims[0].data(), aims[1].data()},
                                       {safe[0].data(), safe[1].data()},
                                       limits_of});
        }
        for (std::size_t lane = 0; lane < count; ++lane) {
            // Adding 0 clears the sign of a zero, the one thing that lanes beside a unit can change.
            safe_velocities_.set(crowd_.unit_in(first + lane), {safe[0][lane] + 0.0f, safe[1][lane] + 0.0f});
        }
    }

private:
    static constexpr std::size_t width = lane_count<L>;
    using Row = std::array<float, width>;
    using Slots = std::array<std::uint32_t, width>;

    struct Encounter {
        Mover<L> other;
        Sighting<L> seen;
        HalfPlane<L> cone;
        /// Clear in lanes that have fewer neighbours.
        LaneMask<L> exists;
        LaneMask<L> coincides;
    };

    [[nodiscard]] static float lane_of(L value, std::size_t lane) noexcept {
        Row row{};
        detail::store(row.data(), value);
        return row[lane];
    }

    [[nodiscard]] TACTICA_DETAIL_INLINE Rank<L> load_ranks(const Slots& slots) const noexcept {
        const auto [high, low, team_high, team_low] = detail::four_fields<L>(crowd_.standings, slots.data());
        return {high, low, team_high, team_low};
    }

    [[nodiscard]] TACTICA_DETAIL_INLINE LaneMask<L> is_seen_by(const Slots& others) const noexcept {
        if (!crowd_.has_masked_pairs) return LaneMask<L>(true);
        return detail::each<L>([&](std::size_t lane) {
                   return crowd_.filters[others[lane]].avoids(crowd_.filters[slots_[lane]]) ? 1.0f : 0.0f;
               }) > L(0);
    }

    /// Units that are slow to stop look further ahead.
    [[nodiscard]] TACTICA_DETAIL_INLINE L per_horizon_with(const Slots& others) const noexcept {
        const L time = detail::greater(detail::four_fields<L>(crowd_.agilities, slots_.data())[1],
                                       detail::four_fields<L>(crowd_.agilities, others.data())[1]);
        return detail::lesser(L(rates_.per_horizon),
                              L(1) / detail::greater(time * L(horizon_per_stop), L(negligible)));
    }

    /// Units on one spot act as if each stood a hair's breadth off it, in a direction of its own.
    [[nodiscard]] TACTICA_DETAIL_NOINLINE Vec<L> pretended_offset(std::size_t rank) const noexcept {
        const Slots others = picks(rank);
        const auto coordinate = [&](std::uint32_t slot, int axis) {
            const std::uint64_t bits = detail::scramble(crowd_.place_in_cell(slot));
            return static_cast<float>(static_cast<std::uint32_t>(bits >> (32 * axis)) >> 8);
        };
        const auto along = [&](int axis) {
            return detail::each<L>([&](std::size_t lane) {
                const float order = others[lane] > slots_[lane] ? 0.5f : -0.5f;
                return (coordinate(others[lane], axis) - coordinate(slots_[lane], axis) + order) *
                       (8 * negligible);
            });
        };
        return {{along(0), along(1)}};
    }

    /// Loads the lanes' nearest neighbours, then their second nearest, and so on.
    void load_neighbours() noexcept {
        std::array<const std::uint32_t*, width> lists{};
        std::size_t longest = 0;
        const L counts = detail::each<L>([&](std::size_t lane) {
            const std::span<const std::uint32_t> list = neighbours_.of(slots_[lane]);
            lists[lane] = list.data();
            longest = (std::max)(longest, list.size());
            return to_float(list.size());
        });
        const Body* const bodies = crowd_.bodies.data();
        for (std::size_t k = 0; k < longest; ++k) {
            detail::load_movers(encounters_[k].other,
                                [&](std::size_t lane) { return bodies + lists[lane][k]; });
            encounters_[k].exists = L(to_float(k)) < counts;
        }
        limits_.neighbours = longest;
    }

    /// The slot of each lane's neighbour of that rank.
    [[nodiscard]] TACTICA_DETAIL_INLINE Slots picks(std::size_t rank) const noexcept {
        Slots picked{};
        for (std::size_t lane = 0; lane < width; ++lane)
            picked[lane] = neighbours_.of(slots_[lane]).data()[rank];
        return picked;
    }

    /// Each step has a loop of its own, so that the square roots of several neighbours overlap in time.
    void meet_neighbours(const Mover<L>& own) noexcept {
        load_neighbours();
        const std::size_t count = limits_.neighbours;
        const L spacing(crowd_.spacing);
        for (std::size_t k = 0; k < count; ++k) {
            Encounter& meeting = encounters_[k];
            Vec<L> offset = meeting.other.position - own.position;
            meeting.coincides =
                meeting.exists && detail::dot(offset, offset) < L(4 * negligible * negligible);
            if (detail::any(meeting.coincides)) [[unlikely]] {
                detail::assign(offset, detail::select(meeting.coincides, pretended_offset(k), offset));
            }
            meeting.seen.look(offset, own.radius, meeting.other.radius, spacing);
        }
        const Rates rates = rates_;
        const bool has_limits = !crowd_.agilities.empty();
        for (std::size_t k = 0; k < count; ++k) {
            Encounter& meeting = encounters_[k];
            const L per_horizon = has_limits ? per_horizon_with(picks(k)) : L(rates.per_horizon);
            const Vec<L> closing = detail::expected_closing(own, meeting.other, rates);
            detail::assign(meeting.cone, detail::beside_cone(meeting.seen, closing, per_horizon, rates));
        }
    }

    /// Returns how heavy the oncoming traffic is.
    template <bool AreEquals>
    [[nodiscard]] L find_limits(const Mover<L>& unit, L top_speed) noexcept {
        // Local copies tell the compiler that the stores below change neither.
        const Mover<L> own = unit;
        const Rates rates = rates_;
        const std::size_t encounter_count = limits_.neighbours;
        limits_.touches = 0;
        const L contact_reach = top_speed * L(contact_ticks * rates.tick);
        [[maybe_unused]] const Rank<L> rank = AreEquals ? Rank<L>{} : load_ranks(slots_);
        L traffic(0);
        const LaneMask<L> is_idle = detail::is_idle(own);
        dodge_ = {};
        for (std::size_t k = 0; k < encounter_count; ++k) {
            const auto& [other, seen, cone, exists, coincides] = encounters_[k];
            L share = detail::share_by_right_of_way(own, other, seen.toward);
            L give = detail::soft_give(share);
            L foresight(0);
            LaneMask<L> can_wait(true);
            if constexpr (AreEquals) {
                foresight = detail::foresight_bound(own, other, cone, share, rates);
            } else {
                const Slots others = picks(k);
                const Terms<L> terms =
                    detail::terms_between(rank, load_ranks(others), is_seen_by(others), share,
                                          detail::share_by_approach(own, other, seen.toward));
                share = terms.share;
                can_wait = terms.is_heeded;
                give = detail::select(terms.are_both_firm, L(firm_give), detail::soft_give(share));
                foresight = detail::standing_firm(detail::foresight_bound(own, other, cone, share, rates),
                                                  terms, seen, cone);
            }
            traffic = detail::greater(traffic, detail::keep(exists, detail::oncoming(own, other, seen)));
            const LaneMask<L> is_other_idle = detail::is_idle(other);
            if (detail::any(is_idle != is_other_idle)) {
                foresight = dodge_.make_way(own, other, seen, cone, foresight,
                                            exists && is_idle && !is_other_idle, can_wait);
                give = detail::select(is_other_idle && !is_idle, L(firm_give), give);
            }
            limits_.set_foresight(k, {cone.normal, detail::select(exists, foresight, L(no_bound))},
                                  detail::urgency(seen, share));
            const LaneMask<L> may_touch =
                exists && !coincides && seen.distance - seen.touching < contact_reach;
            if (!detail::any(may_touch)) continue;
            const L contact = detail::contact_bound(other, seen, give, rates);
            limits_.add_contact({-seen.toward, detail::select(may_touch, contact, L(no_bound))});
        }
        return traffic;
    }

    void copy_limits(std::size_t lane, UnitLimits& to) const noexcept {
        const auto plane = [&](const HalfPlane<L>& from) {
            return UnitHalfPlane{{{lane_of(from.normal[0], lane), lane_of(from.normal[1], lane)}},
                                 lane_of(from.bound, lane)};
        };
        to.neighbours = neighbours_.of(slots_[lane]).size();
        for (std::size_t k = 0; k < to.neighbours; ++k) {
            to.set_foresight(k, plane(limits_.foresights[most_wall_limits + k]),
                             lane_of(limits_.urgencies[most_wall_limits + k], lane));
        }
        for (std::size_t k = 0; k < limits_.touches; ++k)
            to.add_contact(plane(limits_.contacts[most_wall_limits + k]));
    }

    const Bodies& crowd_;
    const Neighbours& neighbours_;
    const WallSets& walls_;
    Rates rates_;
    GroundColumns& safe_velocities_;
    Slots slots_{};
    std::array<Encounter, most_neighbours> encounters_;
    Limits<L> limits_;
    Dodge<L> dodge_;
};

/// Writes the safe velocities of the slots [begin, end), in the engine's order.
template <class L = Lanes<float>>
void steer_slots(const Bodies& crowd, const Surroundings& around, SlotRun slots,
                 GroundColumns& safe_velocities) noexcept {
    Steering<L> steering(crowd, around, safe_velocities);
    for (std::size_t first = slots.begin; first < slots.end; first += lane_count<L>) {
        steering.steer(first, (std::min)(lane_count<L>, slots.end - first));
    }
}

} // namespace TACTICA_NAMESPACE::avoidance::detail::TACTICA_DETAIL_SET
