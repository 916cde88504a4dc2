// Steps bodies, one in each lane.

namespace TACTICA_NAMESPACE::gravity::detail::TACTICA_DETAIL_SET {

/// `custom` in each of the first `used` lanes that is finite, and 0 in the others.
template <GlmVector Vec, class L, int Dimensions>
[[nodiscard]] LaneVector<L, Dimensions>
custom_in_lanes(const CustomField<Vec>& custom, const LaneVector<L, Dimensions>& position,
                const LaneVector<L, Dimensions>& velocity, ScalarOf<Vec> time, std::size_t used) {
    using Single = LaneVector<ScalarOf<Vec>, Dimensions>;
    std::array<std::array<ScalarOf<Vec>, most_lanes>, Dimensions> positions{}, velocities{}, results{};
    position.store(positions, 0);
    velocity.store(velocities, 0);
    for (std::size_t lane = 0; lane < (std::min)(used, lane_count<L>); ++lane) {
        const Body<Vec> body{detail::to_glm<Vec>(Single::load(positions, lane)),
                             detail::to_glm<Vec>(Single::load(velocities, lane))};
        if (!detail::is_sound(body)) continue;
        Single::broadcast(custom(body.position, body.velocity, time)).store(results, lane);
    }
    return LaneVector<L, Dimensions>::load(results, 0);
}

TACTICA_DETAIL_BEGIN_PADDED
/// Steps one block of bodies. Each stage, and each source within it, runs over the whole block: the loops are
/// then short and their turns independent, which keeps the divider busy. What a loop reads is first copied to
/// locals, since the compiler must assume that a vector store changes anything else.
template <GlmVector Vec, class L, class Scheme>
class BlockKernel {
public:
    using T = ScalarOf<Vec>;

    // NOLINTNEXTLINE(*-member-init): the arrays are written before they are read
    BlockKernel(const Tick<Vec>& tick, const Attraction<Vec>& attraction) noexcept
        : tick_(tick), attraction_(attraction) {}

    void run(const BodyColumns<Vec>& block) {
        KeptStages<Vec>* const kept = attraction_.kept;
        const bool resumes = attraction_.part == StagePart::after_attractors;
        if (kept != nullptr)
            std::copy_n(kept->found.begin(), attraction_.stage + (resumes ? 1 : 0), found_.begin());
        detail::for_each_stage<Scheme>(tick_.time, tick_.dt, [&](auto stage, T time) {
            if (kept != nullptr && stage() != attraction_.stage) return;
            run_stage<stage()>(block, time);
            if (kept != nullptr) kept->found[stage()] = found_[stage()];
        });
        const bool is_last =
            attraction_.stage == Scheme::stages - 1 && attraction_.part != StagePart::before_attractors;
        if (kept == nullptr || is_last) finish(block);
    }

private:
    using V = LaneVector<L, dimensions<Vec>>;
    using Masses = SourceList<Vec, MassSource<Vec>>;
    using Vectors = BlockVectors<Vec>;
    using StageVectors = std::array<Vectors, Scheme::stages>;

    static constexpr std::size_t width = lane_count<L>;

    /// One register of bodies, as a scheme sees it.
    struct Register {
        const BodyColumns<Vec>& block;
        const StageVectors& found;
        std::size_t index;

        TACTICA_DETAIL_INLINE V operator[](std::size_t stage) const noexcept {
            return V::load(found[stage], index);
        }

        template <int Stage>
        [[nodiscard]] TACTICA_DETAIL_INLINE V position(T dt) const noexcept {
            return Scheme::template position<Stage>(V::load(block.positions, index),
                                                    V::load(block.velocities, index), *this, dt);
        }

        template <int Stage>
        [[nodiscard]] TACTICA_DETAIL_INLINE V velocity(T dt) const noexcept {
            return Scheme::template velocity<Stage>(V::load(block.velocities, index), *this, dt);
        }
    };

    template <int Stage>
    void run_stage(const BodyColumns<Vec>& block, T time) {
        const StagePart part = attraction_.part;
        const bool has_drag = tick_.sources->has_drag();
        if (part != StagePart::after_attractors) sum_sources<Stage>(block, time);
        if (attraction_.masses == nullptr) return add_the_rest<Stage>(block, time, has_drag, true);

        if (part != StagePart::after_attractors) add_the_rest<Stage>(block, time, has_drag, false);
        if (part == StagePart::before_attractors) return;
        if (attraction_.kept != nullptr) positions_ = attraction_.kept->positions;
        if (part == StagePart::whole)
            add_attractors((*attraction_.masses)[Stage], block.count, found_[Stage]);
        add_the_rest<Stage>(block, time, false, true);
    }

    template <int Stage>
    void sum_sources(const BodyColumns<Vec>& block, T time) {
        const Sources<Vec>& sources = *tick_.sources;
        const bool has_mass = !sources.masses.sources.empty();
        const MassSource<Vec> first = has_mass ? sources.masses.at(0, time) : MassSource<Vec>(Vec(0), 0, 0);
        begin_stage<Stage>(block, has_mass, first);
        if (!sources.planets.sources.empty()) add_planets(block.count, time, found_[Stage]);
        if (sources.masses.moves)
            add_moving_masses(sources.masses, first, block.count, time, found_[Stage]);
        else if (has_mass)
            add_still_masses(sources.masses, block.count, found_[Stage]);
    }

    /// Finds where the stage looks, starts its sums, and takes the first point mass's roots meanwhile.
    template <int Stage>
    void begin_stage(const BodyColumns<Vec> block, bool has_mass, const MassSource<Vec> first) {
        const T dt = tick_.dt;
        const V uniform = V::broadcast(tick_.sources->uniform);
        for (std::size_t i = 0; i < block.count; i += width) {
            const V position = Register{block, found_, i}.template position<Stage>(dt);
            position.store(positions_, i);
            uniform.store(found_[Stage], i);
            if (has_mass) detail::store(&cubes_[i], detail::distance_cubed(first, position));
        }
    }

    void add_planets(std::size_t count, T time, Vectors& sums) {
        for (std::size_t p = 0; p < tick_.sources->planets.sources.size(); ++p) {
            const PlanetSource<Vec> planet = tick_.sources->planets.at(p, time);
            for (std::size_t i = 0; i < count; i += width) {
                V sum = V::load(sums, i);
                detail::add_pull(planet, V::load(positions_, i), sum);
                sum.store(sums, i);
            }
        }
    }

    /// Divides for one mass, whose roots have been taken, and takes those for the next, so that no division
    /// waits on a root.
    template <bool HasNext>
    TACTICA_DETAIL_INLINE void add_mass(const MassSource<Vec> mass, const MassSource<Vec> next,
                                        std::size_t count, Vectors& sums) {
        for (std::size_t i = 0; i < count; i += width) {
            const V position = V::load(positions_, i);
            (V::load(sums, i) + detail::pull_of(mass, position, detail::load<L>(&cubes_[i]))).store(sums, i);
            if constexpr (HasNext) detail::store(&cubes_[i], detail::distance_cubed(next, position));
        }
    }

    /// There is at least one.
    TACTICA_DETAIL_INLINE void add_still_masses(const Masses& masses, std::size_t count, Vectors& sums) {
        const MassSource<Vec>* const last = &masses.sources.back();
        for (const MassSource<Vec>* mass = masses.sources.data(); mass != last; ++mass)
            add_mass<true>(mass[0], mass[1], count, sums);
        add_mass<false>(*last, *last, count, sums);
    }

    TACTICA_DETAIL_NOINLINE void add_moving_masses(const Masses& masses, MassSource<Vec> mass,
                                                   std::size_t count, T time, Vectors& sums) {
        for (std::size_t m = 1; m < masses.sources.size(); ++m) {
            const MassSource<Vec> next = masses.at(m, time);
            add_mass<true>(mass, next, count, sums);
            mass = next;
        }
        add_mass<false>(mass, mass, count, sums);
    }

    void add_attractors(const Masses& attractors, std::size_t count, Vectors& sums) {
        if (attractors.sources.empty()) return;
        const MassSource<Vec> first = attractors.sources.front();
        for (std::size_t i = 0; i < count; i += width)
            detail::store(&cubes_[i], detail::distance_cubed(first, V::load(positions_, i)));
        add_still_masses(attractors, count, sums);
    }

    /// Drag, and then what is each body's own: its thrust and the custom field.
    template <int Stage>
    void add_the_rest(const BodyColumns<Vec>& block, T time, bool has_drag, bool adds_own) {
        const bool has_thrust = adds_own && tick_.has_thrust;
        const bool has_custom = adds_own && tick_.custom != nullptr;
        if (!has_drag && !has_thrust && !has_custom) return;
        for (std::size_t i = 0; i < block.count; i += width) {
            const V velocity = Register{block, found_, i}.template velocity<Stage>(tick_.dt);
            V sum = V::load(found_[Stage], i);
            if (has_drag) sum += detail::drag_of(*tick_.sources, velocity);
            if (has_thrust) sum += V::load(block.thrusts, i);
            if (has_custom) {
                sum += detail::custom_in_lanes<Vec>(*tick_.custom, V::load(positions_, i), velocity, time,
                                                    block.count - i);
            }
            sum.store(found_[Stage], i);
        }
    }

    /// A NaN or an infinity anywhere in a step reaches its result, so only that is looked at.
    void finish(const BodyColumns<Vec> block) {
        const T dt = tick_.dt;
        for (std::size_t i = 0; i < block.count; i += width) {
            const V position = Register{block, found_, i}.template position<Scheme::stages>(dt);
            const V velocity = Register{block, found_, i}.template velocity<Scheme::stages>(dt);
            position.store(block.positions, i);
            velocity.store(block.velocities, i);
            const auto is_finite = detail::is_finite(position) && detail::is_finite(velocity);
            if (detail::all(is_finite)) continue;
            const unsigned lanes = detail::mask_bits(!is_finite);
            for (std::size_t lane = 0; lane < width; ++lane) {
                if (((lanes >> lane) & 1) != 0) block.flags[i + lane] |= skipped_flag;
            }
        }
    }

    alignas(column_alignment) StageVectors found_;
    Vectors positions_;
    std::array<T, block_size> cubes_;
    Tick<Vec> tick_;
    Attraction<Vec> attraction_;
};
TACTICA_DETAIL_END_PADDED

template <GlmVector Vec>
void step_bodies(const Tick<Vec>& tick, const BodyColumns<Vec>& columns, const Attraction<Vec>& attraction) {
    const auto run = [&]<class Scheme>(Scheme) {
        BlockKernel<Vec, Lanes<ScalarOf<Vec>>, Scheme> kernel(tick, attraction);
        for (std::size_t first = 0; first < columns.count; first += block_size) {
            kernel.run(columns.slice(first, (std::min)(block_size, columns.count - first)));
        }
    };
    tick.method == Method::leapfrog ? run(Leapfrog()) : run(Rk4());
}

} // namespace TACTICA_NAMESPACE::gravity::detail::TACTICA_DETAIL_SET
