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
        for (std::size_t lane = 0; lane < width; ++lane) {
            slots_[lane] = static_cast<std::uint32_t>(first + (std::min)(lane, count - 1));
        }
        const Mover<L> own = detail::load_movers<L>(crowd_, slots_);
        const L top_speed =
            detail::each<L>([&](std::size_t lane) { return crowd_.top_speeds[slots_[lane]]; });
        const L traffic = crowd_.standings.empty() ? find_limits<true>(own, meet_neighbours(own))
                                                   : find_limits<false>(own, meet_neighbours(own));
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
        Sighting<L> seen;
        Vec<L> closing;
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
    [[nodiscard]] Vec<L> pretended_offset(const Slots& others) const noexcept {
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

    /// Lists the lanes' nearest neighbours, then their second nearest, and so on. Returns how many lists.
    [[nodiscard]] std::size_t pick_neighbours() noexcept {
        std::size_t longest = 0;
        for (const std::uint32_t slot : slots_) longest = (std::max)(longest, neighbours_.of(slot).size());
        for (std::size_t lane = 0; lane < width; ++lane) {
            const std::uint32_t* const list = neighbours_.of(slots_[lane]).data();
            for (std::size_t k = 0; k < longest; ++k) picks_[k][lane] = list[k];
        }
        return longest;
    }

    /// Returns how many encounters there are in the busiest lane.
    [[nodiscard]] std::size_t meet_neighbours(const Mover<L>& own) noexcept {
        const std::size_t longest = pick_neighbours();
        const L counts =
            detail::each<L>([&](std::size_t lane) { return to_float(neighbours_.of(slots_[lane]).size()); });
        for (std::size_t k = 0; k < longest; ++k) {
            Encounter& meeting = encounters_[k];
            const Mover<L> other = detail::load_movers<L>(crowd_, picks_[k]);
            Vec<L> offset = other.position - own.position;
            meeting.exists = L(to_float(k)) < counts;
            meeting.coincides =
                meeting.exists && detail::dot(offset, offset) < L(4 * negligible * negligible);
            if (detail::any(meeting.coincides)) {
                offset = detail::select(meeting.coincides, pretended_offset(picks_[k]), offset);
            }
            meeting.seen.look(offset, own.radius, other.radius);
            detail::assign(meeting.closing, detail::expected_closing(own, other, rates_));
        }
        // A loop of its own, so that the square roots of several neighbours overlap in time.
        for (std::size_t k = 0; k < longest; ++k) {
            Encounter& meeting = encounters_[k];
            const L per_horizon =
                crowd_.agilities.empty() ? L(rates_.per_horizon) : per_horizon_with(picks_[k]);
            detail::assign(meeting.cone,
                           detail::beside_cone(meeting.seen, meeting.closing, per_horizon, rates_));
        }
        return longest;
    }

    /// Returns how heavy the oncoming traffic is.
    template <bool AreEquals>
    [[nodiscard]] L find_limits(const Mover<L>& unit, std::size_t encounter_count) noexcept {
        // Local copies tell the compiler that the stores below change neither.
        const Mover<L> own = unit;
        const Rates rates = rates_;
        limits_.neighbours = encounter_count;
        [[maybe_unused]] const Rank<L> rank = AreEquals ? Rank<L>{} : load_ranks(slots_);
        L traffic(0);
        const LaneMask<L> is_idle = detail::is_idle(own);
        dodge_ = {};
        for (std::size_t k = 0; k < encounter_count; ++k) {
            const auto& [seen, closing, cone, exists, coincides] = encounters_[k];
            const Mover<L> other = detail::load_movers<L>(crowd_, picks_[k]);
            L share = detail::share_by_right_of_way(own, other, seen.toward);
            L give = detail::soft_give(share);
            L foresight(0);
            LaneMask<L> can_wait(true);
            if constexpr (AreEquals) {
                foresight = detail::foresight_bound(own, other, cone, share, rates);
            } else {
                const Terms<L> terms =
                    detail::terms_between(rank, load_ranks(picks_[k]), is_seen_by(picks_[k]), share,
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
            const L contact = detail::contact_bound(other, seen, give, rates);
            limits_.set(k, {cone.normal, detail::select(exists, foresight, L(no_bound))},
                        {-seen.toward, detail::select(exists && !coincides, contact, L(no_bound))},
                        detail::urgency(seen, share));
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
            to.set(k, plane(limits_.foresights[most_wall_limits + k]),
                   plane(limits_.contacts[most_wall_limits + k]),
                   lane_of(limits_.urgencies[most_wall_limits + k], lane));
        }
    }

    const Bodies& crowd_;
    const Neighbours& neighbours_;
    const WallSets& walls_;
    Rates rates_;
    GroundColumns& safe_velocities_;
    Slots slots_{};
    std::array<Slots, most_neighbours> picks_;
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
