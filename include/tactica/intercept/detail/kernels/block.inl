// The passes over a block of problems. Each is a short chain of dependent steps, so that the processor can
// overlap many lanes' worth.

#include <tactica/intercept/detail/kernels/twin.inl>

namespace TACTICA_NAMESPACE::intercept::detail::TACTICA_DETAIL_SET {

template <GlmVector Vec, bool IsCurved, bool HasExtras>
class BlockSolver {
public:
    static void run(ProblemBlock<Vec>& block, const Plan& plan) noexcept {
        BlockSolver solver(block, plan);
        if constexpr (IsCurved) {
            solver.find_curved_times();
        } else {
            solver.find_straight_times();
        }
        if constexpr (HasExtras) solver.apply_limits();
        solver.find_directions();
        if (plan.wants_velocities || plan.wants_points) solver.find_velocities_and_points();
        solver.settle_doubts();
    }

private:
    using T = ScalarOf<Vec>;
    using L = TwinLanes<T>;
    static constexpr int axes = dimensions<Vec>;
    static constexpr std::size_t width = lane_count<L>;
    static constexpr std::size_t most_groups = block_size / width;

    BlockSolver(ProblemBlock<Vec>& block, const Plan& plan) noexcept
        : block_(block), plan_(plan), upcoming_(block.upcoming), groups_((block.count + width - 1) / width) {}

    template <class Lane>
    [[nodiscard]] TACTICA_DETAIL_INLINE Scene<Lane, axes> scene_at(const ProblemBlock<Vec>& block,
                                                                   std::size_t i) const noexcept {
        using V = LaneVector<Lane, axes>;
        return {V::load(block.shooters, i),
                V::load(block.targets, i),
                V::load(block.target_velocities, i),
                IsCurved || HasExtras ? V::load(block.gravities, i) : V::zero(),
                HasExtras ? V::load(block.target_accelerations, i) : V::zero(),
                HasExtras ? V::load(block.shooter_velocities, i) : V::zero(),
                detail::load<Lane>(&block.speeds[i]),
                HasExtras ? detail::load<Lane>(&block.inheritances[i]) : Lane(T(1)),
                HasExtras ? detail::load<Lane>(&block.muzzle_lengths[i]) : Lane(T(0)),
                HasExtras ? detail::load<Lane>(&block.delays[i]) : Lane(T(0)),
                HasExtras ? static_cast<T>(plan_.time_step) : T(0)};
    }

    [[nodiscard]] TACTICA_DETAIL_INLINE Chase<L, axes> chase_at(std::size_t group) const noexcept {
        const auto scene = scene_at<L>(block_, group * width);
        if constexpr (HasExtras) {
            return detail::chase_of(scene);
        } else {
            return {scene.target - scene.shooter, scene.target_velocity,
                    (scene.target_acceleration - scene.gravity) * L(T(0.5)), scene.muzzle_length,
                    scene.speed};
        }
    }

    /// Two passes ask for half of a group each, which spreads the wait for memory over both.
    TACTICA_DETAIL_INLINE void fetch_ahead(std::size_t group, std::size_t half) const noexcept {
        for (std::size_t pair = 0; pair < (width + 1 - half) / 2; ++pair)
            upcoming_.fetch(group * width + 2 * pair + half);
    }

    TACTICA_DETAIL_INLINE void find_straight_times() noexcept {
        // The outputs serve as scratch between the two passes, and then hold the root for `direction_at`.
        auto& outsides = block_.times;
        auto& recedings = block_.directions[0];
        auto& discriminants = block_.directions[1];
        for (std::size_t group = 0; group < groups_; ++group) {
            const std::size_t i = group * width;
            Quadratic<L> quadratic = detail::quadratic_of<HasExtras>(chase_at(group));
            detail::store(&outsides[i], quadratic.outside);
            detail::store(&recedings[i], quadratic.receding);
            detail::store(&discriminants[i], quadratic.discriminant);
        }
        for (std::size_t group = 0; group < groups_; ++group) {
            const std::size_t i = group * width;
            fetch_ahead(group, 0);
            const auto [verdict, outside, rate] =
                detail::solve_quadratic<L>({detail::load<L>(&outsides[i]), detail::load<L>(&recedings[i]),
                                            detail::load<L>(&discriminants[i])},
                                           plan_.arc);
            detail::store(&block_.directions[0][i], outside);
            detail::store(&block_.directions[1][i], rate);
            detail::store(&block_.times[i], verdict.time);
            sure_lanes_[group] = detail::mask_bits(verdict.is_sure);
        }
    }

    TACTICA_DETAIL_INLINE void find_curved_times() noexcept {
        std::array<March<L>, most_groups> marches; // NOLINT(*-member-init): filled below
        std::array<std::size_t, most_groups> going{};
        for (std::size_t group = 0; group < groups_; ++group) {
            fetch_ahead(group, 0);
            marches[group].begin(chase_at(group), plan_.arc);
            detail::store(&block_.times[group * width], L(T(0)));
            going[group] = group;
        }
        std::size_t left = groups_;
        for (int step = 1; left > 0 && step < most_march_steps; ++step) {
            const std::size_t stepping = std::exchange(left, 0);
            for (std::size_t k = 0; k < stepping; ++k) marches[going[k]].step();
            for (std::size_t k = 0; k < stepping; ++k) {
                const std::size_t group = going[k];
                T* const times = &block_.times[group * width];
                Verdict<L> found = detail::try_to_arrive(chase_at(group), marches[group], plan_.arc);
                detail::store(times, detail::load<L>(times) + found.time);
                sure_lanes_[group] |= detail::mask_bits(found.is_sure);
            }
            for (std::size_t k = 0; k < stepping; ++k) {
                going[left] = going[k];
                left += static_cast<std::size_t>(detail::any(marches[going[k]].goes_on));
            }
        }
    }

    /// Applies the longest flight, and leaves to `solve` what the kernels cannot decide.
    TACTICA_DETAIL_INLINE void apply_limits() noexcept {
        for (std::size_t group = 0; group < groups_; ++group) {
            const std::size_t i = group * width;
            const L time = detail::load<L>(&block_.times[i]);
            const L longest = detail::load<L>(&block_.longest_flights[i]);
            const auto suits =
                detail::suits_kernels(scene_at<L>(block_, i), detail::load<L>(&block_.dampings[i]), longest);
            detail::store(&block_.times[i], detail::keep(suits && time <= longest, time));
            sure_lanes_[group] &= detail::mask_bits(suits);
        }
    }

    [[nodiscard]] TACTICA_DETAIL_INLINE LaneVector<L, axes> direction_at(std::size_t group,
                                                                         L time) const noexcept {
        if constexpr (IsCurved) {
            return detail::curved_direction(chase_at(group), time);
        } else {
            const auto direction = detail::straight_direction<HasExtras>(
                chase_at(group), detail::load<L>(&block_.directions[0][group * width]),
                detail::load<L>(&block_.directions[1][group * width]));
            return HasExtras ? detail::keep(time > T(0), direction) : direction;
        }
    }

    TACTICA_DETAIL_INLINE void find_directions() noexcept {
        L solved = T(0);
        for (std::size_t group = 0; group < groups_; ++group) {
            fetch_ahead(group, 1);
            const L time = detail::load<L>(&block_.times[group * width]);
            solved += detail::keep(time > T(0), L(T(1)));
            direction_at(group, time).store(block_.directions, group * width);
        }
        std::array<T, width> counts{};
        detail::store(counts.data(), solved);
        std::int32_t total = 0;
        for (const T count : counts) total += static_cast<std::int32_t>(count);
        block_.solved = static_cast<std::size_t>(total);
    }

    TACTICA_DETAIL_INLINE void find_velocities_and_points() noexcept {
        for (std::size_t i = 0; i < groups_ * width; i += width) {
            const auto scene = scene_at<L>(block_, i);
            const auto direction = LaneVector<L, axes>::load(block_.directions, i);
            const auto hits = detail::load<L>(&block_.times[i]) > T(0);
            detail::keep(hits, detail::launch_velocity(scene, direction)).store(block_.velocities, i);
            detail::keep(hits, detail::target_after(scene, detail::load<L>(&block_.times[i])))
                .store(block_.points, i);
        }
    }

    TACTICA_DETAIL_INLINE void settle_doubts() noexcept {
        block_.skipped = 0;
        for (std::size_t group = 0; group < groups_; ++group) {
            if (sure_lanes_[group] == ~0U >> (32 - width)) continue;
            for (std::size_t lane = 0; lane < width && group * width + lane < block_.count; ++lane) {
                if ((sure_lanes_[group] >> lane & 1) == 0)
                    detail::solve_alone(block_, plan_, group * width + lane);
            }
        }
    }

    ProblemBlock<Vec>& block_;
    Plan plan_;
    Lookahead upcoming_;
    std::size_t groups_;
    /// For each group of lanes, a bit for each that the kernel decided.
    std::array<unsigned, most_groups> sure_lanes_{};
};

template <GlmVector Vec>
void solve_block(ProblemBlock<Vec>& block, const Plan& plan) noexcept {
    if (plan.is_curved) {
        plan.has_extras ? BlockSolver<Vec, true, true>::run(block, plan)
                        : BlockSolver<Vec, true, false>::run(block, plan);
    } else {
        plan.has_extras ? BlockSolver<Vec, false, true>::run(block, plan)
                        : BlockSolver<Vec, false, false>::run(block, plan);
    }
}

} // namespace TACTICA_NAMESPACE::intercept::detail::TACTICA_DETAIL_SET
