// Steps bodies that do not feel one another, one in each lane.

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

/// Steps one block of bodies. Each stage, and each source within it, runs over the whole block: the loops are
/// then short and their turns independent, which keeps the divider busy. What a loop reads is first copied to
/// locals, since the compiler must assume that a vector store changes anything else.
template <GlmVector Vec, class L, class Scheme>
class BlockKernel {
public:
    using T = ScalarOf<Vec>;

    // NOLINTNEXTLINE(*-member-init): the arrays are written before they are read
    BlockKernel(const Sources<Vec>& sources, const Bodies<Vec>& bodies, T dt) noexcept
        : sources_(&sources), bodies_(&bodies), dt_(dt) {}

    void run(const BodyColumns<Vec>& block) {
        detail::for_each_stage<Scheme>(bodies_->time, dt_, [&](auto stage, T time) {
            begin_stage<stage()>(block);
            add_planets(block.count, found_[stage()]);
            add_masses(block.count, found_[stage()]);
            add_the_rest<stage()>(block, time);
        });
        finish(block);
    }

private:
    using V = LaneVector<L, dimensions<Vec>>;
    using Vectors = std::array<std::array<T, block_size>, dimensions<Vec>>;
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

    /// Finds where the stage looks, starts its sums, and takes the first point mass's roots meanwhile.
    template <int Stage>
    void begin_stage(const BodyColumns<Vec> block) {
        const T dt = dt_;
        const V uniform = V::broadcast(sources_->uniform);
        const bool has_mass = !sources_->masses.empty();
        const MassSource<Vec> first = has_mass ? sources_->masses.front() : MassSource<Vec>({});
        for (std::size_t i = 0; i < block.count; i += width) {
            const V position = Register{block, found_, i}.template position<Stage>(dt);
            position.store(positions_, i);
            uniform.store(found_[Stage], i);
            if (has_mass) detail::store(&cubes_[i], detail::distance_cubed(first, position));
        }
    }

    void add_planets(std::size_t count, Vectors& sums) {
        for (std::size_t p = 0; p < sources_->planets.size(); ++p) {
            const PlanetSource<Vec> planet = sources_->planets[p];
            for (std::size_t i = 0; i < count; i += width) {
                V sum = V::load(sums, i);
                detail::add_pull(planet, V::load(positions_, i), sum);
                sum.store(sums, i);
            }
        }
    }

    /// Each pass divides for one mass and takes the roots for the next, so that no division waits on a root.
    void add_masses(std::size_t count, Vectors& sums) {
        const std::size_t masses = sources_->masses.size();
        for (std::size_t m = 0; m < masses; ++m) {
            const bool has_next = m + 1 < masses;
            const MassSource<Vec> mass = sources_->masses[m];
            const MassSource<Vec> next = sources_->masses[has_next ? m + 1 : m];
            for (std::size_t i = 0; i < count; i += width) {
                const V position = V::load(positions_, i);
                (V::load(sums, i) + detail::pull_of(mass, position, detail::load<L>(&cubes_[i])))
                    .store(sums, i);
                if (has_next) detail::store(&cubes_[i], detail::distance_cubed(next, position));
            }
        }
    }

    template <int Stage>
    void add_the_rest(const BodyColumns<Vec>& block, T time) {
        const bool has_drag = sources_->has_drag();
        const bool has_thrust = bodies_->thrusts.is_given();
        if (!has_drag && !has_thrust && !bodies_->custom) return;
        for (std::size_t i = 0; i < block.count; i += width) {
            const V velocity = Register{block, found_, i}.template velocity<Stage>(dt_);
            V sum = V::load(found_[Stage], i);
            if (has_drag) sum += detail::drag_of(*sources_, velocity);
            if (has_thrust) sum += V::load(block.thrusts, i);
            if (bodies_->custom) {
                sum += detail::custom_in_lanes<Vec>(bodies_->custom, V::load(positions_, i), velocity, time,
                                                    block.count - i);
            }
            sum.store(found_[Stage], i);
        }
    }

    /// A NaN or an infinity anywhere in a step reaches its result, so only that is looked at.
    void finish(const BodyColumns<Vec> block) {
        const T dt = dt_;
        for (std::size_t i = 0; i < block.count; i += width) {
            const V position = Register{block, found_, i}.template position<Scheme::stages>(dt);
            const V velocity = Register{block, found_, i}.template velocity<Scheme::stages>(dt);
            position.store(block.positions, i);
            velocity.store(block.velocities, i);
            const auto is_finite = detail::is_finite(position) && detail::is_finite(velocity);
            if (detail::all(is_finite)) continue;
            const unsigned lanes = detail::mask_bits(!is_finite);
            for (std::size_t lane = 0; lane < width; ++lane) {
                block.skipped[i + lane] = static_cast<std::uint8_t>((lanes >> lane) & 1);
            }
        }
    }

    alignas(column_alignment) StageVectors found_;
    Vectors positions_;
    std::array<T, block_size> cubes_;
    const Sources<Vec>* sources_;
    const Bodies<Vec>* bodies_;
    T dt_;
};

template <GlmVector Vec>
void step_bodies(const Sources<Vec>& sources, const Bodies<Vec>& bodies, Method method, ScalarOf<Vec> dt,
                 const BodyColumns<Vec>& columns) {
    const auto run = [&]<class Scheme>(Scheme) {
        BlockKernel<Vec, Lanes<ScalarOf<Vec>>, Scheme> kernel(sources, bodies, dt);
        for (std::size_t first = 0; first < columns.count; first += block_size) {
            kernel.run(columns.slice(first, (std::min)(block_size, columns.count - first)));
        }
    };
    method == Method::leapfrog ? run(Leapfrog()) : run(Rk4());
}

} // namespace TACTICA_NAMESPACE::gravity::detail::TACTICA_DETAIL_SET
