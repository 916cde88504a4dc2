// Limits of acceleration and turning, one unit per lane.
//
// Steering has given each unit a target velocity, which a limited unit can only move toward. A move is safe
// if, were the unit and a neighbour both to brake afterwards, they would stop without running into each
// other. Each may use up only half of the room that braking at once would leave. A unit takes the first safe
// move of these: toward its target, a swerve to either side while it slows, and braking.

namespace TACTICA_NAMESPACE::avoidance::detail::TACTICA_DETAIL_SET {

/// A unit's velocity and facing after a tick.
template <class L>
struct Move {
    Vec<L> velocity;
    Vec<L> facing;
};

/// What one tick can change of a unit's motion.
template <class L>
struct Controls {
    Vec<L> velocity;
    Vec<L> facing;
    /// The most that the velocity can change by.
    L change;
    /// The tangent of half the widest turn.
    L half_turn;
    LaneMask<L> moves_along_facing;

    /// The nearest that it gets to the velocity `target`, while it turns to face `aim`.
    [[nodiscard]] TACTICA_DETAIL_INLINE Move<L> toward(const Vec<L>& target, const Vec<L>& aim,
                                                       L turning_share) const noexcept {
        const L speed = detail::greater(detail::dot(velocity, facing), L(0));
        const L grip =
            L(0.5f) * turning_share * change / detail::greater(speed, change * L(1 / widest_half_turn));
        const Vec<L> turn =
            turn_toward(aim, detail::select(moves_along_facing, detail::lesser(half_turn, grip), half_turn));
        const Vec<L> turned = facing * turn[0] + detail::to_the_left(facing) * turn[1];

        const L kept = speed * turn[0];
        const L swung = detail::lesser(detail::absolute(speed * turn[1]), change);
        const L spare = detail::square_root((change - swung) * (change + swung));
        const L next =
            detail::lesser(detail::greater(detail::dot(target, turned), kept - spare), kept + spare);
        const Vec<L> free = velocity + detail::no_faster_than(target - velocity, change);
        return {detail::select(moves_along_facing, turned * detail::greater(next, L(0)), free), turned};
    }

    /// The cosine and sine of the turn. Tangents of half angles give both without trigonometry.
    [[nodiscard]] TACTICA_DETAIL_INLINE Vec<L> turn_toward(const Vec<L>& aim, L most) const noexcept {
        const L size = detail::size_of(aim);
        const L ahead = detail::dot(facing, aim);
        const L aside = detail::cross(facing, aim);
        const L rise = detail::select(ahead < L(0), size - ahead, detail::absolute(aside));
        const L run = detail::select(ahead < L(0), detail::absolute(aside), size + ahead);
        const L half = detail::lesser(rise / detail::greater(run, size * L(1 / widest_half_turn)), most);
        const L scale = L(1) / (L(1) + half * half);
        return {{(L(1) - half * half) * scale, detail::select(aside > L(0), half, -half) * (scale + scale)}};
    }
};

template <class L>
class Driving {
public:
    Driving(const Bodies& crowd, const Surroundings& around, GroundColumns& velocities,
            GroundColumns& facings) noexcept
        : crowd_(crowd), around_(around), velocities_(velocities), facings_(facings) {}

    /// At most one unit per lane.
    void drive(SlotRun units) noexcept {
        slots_ = detail::slots_of<L>(units);
        const Mover<L> own = detail::load_movers<L>(crowd_, slots_);
        const Vec<L> target = load([&](std::uint32_t slot) { return velocities_.at(crowd_.unit_in(slot)); });
        load_controls(own);
        const Vec<L> aim = aim_of(own, target);
        const L aside = detail::absolute(detail::cross(controls_.facing, target)) /
                        detail::size_of(target - own.velocity);
        Move<L> move = controls_.toward(target, aim,
                                        detail::lesser(detail::greater(aside, L(least_turning_share)), L(1)));
        const Move<L> braking = controls_.toward(Vec<L>::zero(), aim, L(braking_turn_share));
        if (detail::any(is_limited_)) make_safe(own, target, braking, move);
        write(units, move, braking);
    }

private:
    using Row = std::array<float, lane_count<L>>;
    using Slots = std::array<std::uint32_t, lane_count<L>>;

    /// A neighbour, as seen by a unit that is about to brake.
    struct Hazard {
        Vec<L> offset;
        /// How far it goes until it stands.
        Vec<L> run_out;
        /// The least distance that a safe move may lead to.
        L clearance;
    };

    template <class Get>
    [[nodiscard]] TACTICA_DETAIL_INLINE Vec<L> load(const Get& get) const noexcept {
        std::array<Row, 2> rows{};
        for (std::size_t lane = 0; lane < slots_.size(); ++lane) {
            const glm::vec2 value = get(slots_[lane]);
            rows[0][lane] = value.x;
            rows[1][lane] = value.y;
        }
        return Vec<L>::load(rows, 0);
    }

    void load_controls(const Mover<L>& own) noexcept {
        const auto [acceleration, stopping_time, turn_rate, is_forward] =
            detail::four_fields<L>(crowd_.agilities, slots_.data());
        const L tick(around_.rates.tick);
        // The start of the tangent's series, which stays below it. A tick that allows half a circle allows
        // any turn.
        const L half = detail::lesser(turn_rate * tick * L(0.5f), L(2));
        controls_.half_turn = detail::select(half < L(std::numbers::pi_v<float> / 2),
                                             half + half * half * half * L(1.0f / 3), L(widest_half_turn));
        controls_.change = detail::lesser(acceleration * tick, L(no_limit));
        controls_.moves_along_facing = is_forward > L(0);
        detail::assign(controls_.velocity, own.velocity);
        detail::assign(controls_.facing,
                       load([&](std::uint32_t slot) { return detail::facing_of(crowd_, facings_, slot); }));
        per_acceleration_ = L(1) / acceleration;
        is_limited_ = acceleration < L(no_limit) || controls_.moves_along_facing;
    }

    /// Where it turns to. A target that is almost zero is mostly noise, so then it turns slowly, or to its
    /// wish.
    [[nodiscard]] TACTICA_DETAIL_INLINE Vec<L> aim_of(const Mover<L>& own,
                                                      const Vec<L>& target) const noexcept {
        const L top_speed =
            detail::each<L>([&](std::size_t lane) { return crowd_.top_speeds[slots_[lane]]; });
        const L lacking =
            detail::greater(top_speed * L(standing_speed_share) - detail::size_of(target), L(0));
        // One that moves along its facing and is held up must follow even the faintest target, or it never
        // gets free.
        const LaneMask<L> must_follow = controls_.moves_along_facing && !detail::is_still(own);
        return target + (own.heading() + controls_.facing) * detail::keep(!must_follow, lacking);
    }

    void find_hazards(const Mover<L>& own, const Vec<L>& braking_run_out) noexcept {
        const Neighbours& neighbours = around_.neighbours;
        const L counts =
            detail::each<L>([&](std::size_t lane) { return to_float(neighbours.of(slots_[lane]).size()); });
        for (hazard_count_ = 0; detail::any(L(to_float(hazard_count_)) < counts); ++hazard_count_) {
            Slots picks{};
            for (std::size_t lane = 0; lane < picks.size(); ++lane)
                picks[lane] = neighbours.of(slots_[lane]).data()[hazard_count_];
            const Mover<L> other = detail::load_movers<L>(crowd_, picks);
            const L stopping_time = detail::four_fields<L>(crowd_.agilities, picks.data())[1];
            Hazard& hazard = hazards_[hazard_count_];
            detail::assign(hazard.offset, other.position - own.position);
            detail::assign(hazard.run_out,
                           other.velocity * (stopping_time * L(0.5f) + L(around_.rates.tick)));
            const L smaller = detail::lesser(own.radius, other.radius);
            const L creeping = smaller * L(creeping_give) - detail::size_of(braking_run_out - hazard.run_out);
            const L core = own.radius + other.radius - detail::greater(smaller * L(braking_give), creeping);
            const L left = nearest_approach(hazard, braking_run_out);
            // Where even braking comes too late, a move must do better than that, and not merely as well.
            const L better = left + (detail::size_of(hazard.offset) - left) * L(least_improvement);
            const L clearance =
                detail::select(left > core, (left + core) * L(0.5f), detail::lesser(better, core));
            hazard.clearance = detail::keep(L(to_float(hazard_count_)) < counts, clearance);
        }
    }

    /// How far the unit goes until it stands, if it brakes after a tick at this velocity.
    [[nodiscard]] TACTICA_DETAIL_INLINE Vec<L> run_out_at(const Vec<L>& velocity) const noexcept {
        const L stopping_time =
            detail::lesser(detail::size_of(velocity) * per_acceleration_, L(longest_stop));
        return velocity * (stopping_time * L(0.5f) + L(around_.rates.tick));
    }

    [[nodiscard]] static TACTICA_DETAIL_INLINE L nearest_approach(const Hazard& hazard,
                                                                  const Vec<L>& run_out) noexcept {
        const Vec<L> closing = run_out - hazard.run_out;
        const L squared = detail::dot(closing, closing) + L(negligible * negligible);
        const L part =
            detail::lesser(detail::greater(detail::dot(hazard.offset, closing), L(0)), squared) / squared;
        return detail::size_of(hazard.offset - closing * part);
    }

    [[nodiscard]] LaneMask<L> is_safe(const Vec<L>& velocity) const noexcept {
        const Vec<L> run_out = run_out_at(velocity);
        LaneMask<L> is_clear(true);
        for (const Hazard& hazard : std::span(hazards_.data(), hazard_count_))
            is_clear = is_clear && nearest_approach(hazard, run_out) >= hazard.clearance;
        return is_clear;
    }

    void make_safe(const Mover<L>& own, const Vec<L>& target, const Move<L>& braking,
                   Move<L>& move) noexcept {
        find_hazards(own, run_out_at(braking.velocity));
        LaneMask<L> is_settled = !is_limited_ || is_safe(move.velocity);
        const auto take = [&](const Move<L>& other, LaneMask<L> is_good) {
            detail::assign(move.velocity,
                           detail::select(is_good && !is_settled, other.velocity, move.velocity));
            detail::assign(move.facing, detail::select(is_good && !is_settled, other.facing, move.facing));
            is_settled = is_settled || is_good;
        };
        const L targets_side = detail::select(detail::cross(own.velocity, target) > L(0), L(1), L(-1));
        const LaneMask<L> can_swerve = detail::size_of(own.velocity) > controls_.change * L(swerve_ticks);
        for (const float side : {1.0f, -1.0f}) {
            if (!detail::any(can_swerve && !is_settled)) break;
            const Vec<L> aside = detail::to_the_left(own.velocity) * (targets_side * L(side));
            const Move<L> swerve = controls_.toward(aside, aside, L(swerving_turn_share));
            take(swerve, can_swerve && is_safe(swerve.velocity));
        }
        take(braking, LaneMask<L>(true));
    }

    void write(SlotRun units, const Move<L>& move, const Move<L>& braking) noexcept {
        std::array<std::array<Row, 2>, 4> rows{};
        move.velocity.store(rows[0], 0);
        move.facing.store(rows[1], 0);
        braking.velocity.store(rows[2], 0);
        braking.facing.store(rows[3], 0);
        std::array<DrivenUnit, lane_count<L>> driven;
        for (std::size_t lane = 0; lane < driven.size(); ++lane) {
            const auto row = [&](std::size_t which) {
                return glm::vec2(rows[which][0][lane], rows[which][1][lane]);
            };
            driven[lane] = {row(0), row(1), row(2), row(3)};
        }
        detail::finish_driving(crowd_, around_, units.begin, {driven.data(), units.end - units.begin},
                               velocities_, facings_);
    }

    Controls<L> controls_;
    L per_acceleration_;
    LaneMask<L> is_limited_;
    std::array<Hazard, most_neighbours> hazards_;
    std::size_t hazard_count_ = 0;
    Slots slots_{};
    const Bodies& crowd_;
    const Surroundings& around_;
    GroundColumns& velocities_;
    GroundColumns& facings_;
};

/// Replaces the target velocities of the slots with those that the units can reach, and turns their facings,
/// if there are any. Both are in the engine's order.
template <class L = Lanes<float>>
void drive_slots(const Bodies& crowd, const Surroundings& around, SlotRun slots, GroundColumns& velocities,
                 GroundColumns& facings) noexcept {
    Driving<L> driving(crowd, around, velocities, facings);
    for (std::uint32_t first = slots.begin; first < slots.end; first += std::uint32_t{lane_count<L>}) {
        driving.drive({first, (std::min)(first + std::uint32_t{lane_count<L>}, slots.end)});
    }
}

} // namespace TACTICA_NAMESPACE::avoidance::detail::TACTICA_DETAIL_SET
