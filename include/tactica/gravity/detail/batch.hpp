#pragma once

// Steps bodies that do not feel one another, one in each lane.

#include <tactica/core/detail/columns/gather.hpp>
#include <tactica/core/detail/simd/lane_vector.hpp>
#include <tactica/core/executor.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/gravity/bodies.hpp>
#include <tactica/gravity/detail/schemes.hpp>
#include <tactica/gravity/detail/sources.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::gravity::detail {

inline constexpr std::size_t most_bodies = std::size_t{1} << 24;

/// The bodies of one tick, as one padded array for each axis.
template <GlmVector Vec>
struct BodyColumns {
    std::size_t count = 0;
    Columns<Vec> positions{}, velocities{}, thrusts{};
    std::uint8_t* skipped = nullptr;

    [[nodiscard]] BodyColumns slice(std::size_t first, std::size_t size) const noexcept {
        const auto from_first = [&](Columns<Vec> columns) {
            for (auto& column : columns) column += first;
            return columns;
        };
        return {size, from_first(positions), from_first(velocities), from_first(thrusts), skipped + first};
    }
};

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

    static constexpr std::size_t capacity = 128;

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
    using Block = std::array<std::array<T, capacity>, dimensions<Vec>>;
    using Blocks = std::array<Block, Scheme::stages>;

    static constexpr std::size_t width = lane_count<L>;

    /// One register of bodies, as a scheme sees it.
    struct Register {
        const BodyColumns<Vec>& block;
        const Blocks& found;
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
            if (has_mass) detail::store(&cubes_[i], first.distance_cubed(position));
        }
    }

    void add_planets(std::size_t count, Block& sums) {
        for (std::size_t p = 0; p < sources_->planets.size(); ++p) {
            const PlanetSource<Vec> planet = sources_->planets[p];
            for (std::size_t i = 0; i < count; i += width) {
                V sum = V::load(sums, i);
                planet.add_pull(V::load(positions_, i), sum);
                sum.store(sums, i);
            }
        }
    }

    /// Each pass divides for one mass and takes the roots for the next, so that no division waits on a root.
    void add_masses(std::size_t count, Block& sums) {
        const std::size_t masses = sources_->masses.size();
        for (std::size_t m = 0; m < masses; ++m) {
            const bool has_next = m + 1 < masses;
            const MassSource<Vec> mass = sources_->masses[m];
            const MassSource<Vec> next = sources_->masses[has_next ? m + 1 : m];
            for (std::size_t i = 0; i < count; i += width) {
                const V position = V::load(positions_, i);
                (V::load(sums, i) + mass.pull_at(position, detail::load<L>(&cubes_[i]))).store(sums, i);
                if (has_next) detail::store(&cubes_[i], next.distance_cubed(position));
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
            if (has_drag) sum += sources_->drag_at(velocity);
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

    alignas(column_alignment) Blocks found_;
    Block positions_;
    std::array<T, capacity> cubes_;
    const Sources<Vec>* sources_;
    const Bodies<Vec>* bodies_;
    T dt_;
};

template <GlmVector Vec>
class Batch {
public:
    void reserve(std::size_t count) {
        const std::size_t stride = stride_for((std::min)(count, most_bodies));
        numbers_.reserve(numbers_for(stride));
        skipped_.reserve(stride);
    }

    template <class Scheme, class L = Lanes<ScalarOf<Vec>>>
    Report step(const Sources<Vec>& sources, const Bodies<Vec>& bodies, ScalarOf<Vec> dt,
                const ExecutorRef& executor) {
        const BodyColumns<Vec> columns = gather_bodies(bodies);
        detail::for_each_chunk(executor, columns.count, task_size, [&](std::size_t first, std::size_t end) {
            BlockKernel<Vec, L, Scheme> kernel(sources, bodies, dt);
            for (; first < end; first += kernel.capacity) {
                kernel.run(columns.slice(first, (std::min)(std::size_t{kernel.capacity}, end - first)));
            }
        });
        return write_back(columns, bodies);
    }

private:
    static constexpr std::size_t axes = dimensions<Vec>;
    static constexpr std::size_t task_size = 1024;

    /// An odd multiple of 16, so that columns do not fall into the same cache sets.
    [[nodiscard]] static std::size_t stride_for(std::size_t count) noexcept {
        return (detail::chunk_count(count, 16) | 1) * 16;
    }

    [[nodiscard]] static std::size_t numbers_for(std::size_t stride) noexcept {
        return 3 * axes * stride + alignment_slack;
    }

    BodyColumns<Vec> gather_bodies(const Bodies<Vec>& bodies) {
        const std::size_t count = bodies.positions.size();
        if (const std::size_t stride = stride_for(count); skipped_.size() < stride) {
            numbers_.resize(numbers_for(stride));
            skipped_.resize(stride);
        }
        ScalarOf<Vec>* next = detail::aligned_start(numbers_);
        const auto gathered = [&](const auto& from) {
            Columns<Vec> to{};
            for (auto& column : to) {
                column = next;
                next += stride_for(count);
                std::fill(column + count, column + detail::padded(count), ScalarOf<Vec>(0));
            }
            if (from.is_given()) detail::gather(from, 0, count, to);
            return to;
        };
        std::fill_n(skipped_.begin(), count, std::uint8_t{0});
        return {count, gathered(bodies.positions), gathered(bodies.velocities), gathered(bodies.thrusts),
                skipped_.data()};
    }

    static Report write_back(const BodyColumns<Vec>& columns, const Bodies<Vec>& bodies) {
        std::uint32_t skipped = 0;
        for (std::size_t i = 0; i < columns.count; ++i) skipped += columns.skipped[i];
        const auto write = [&](const View<Vec>& to, const Columns<Vec>& from) {
            ConstColumns<Vec> source{};
            std::copy(from.begin(), from.end(), source.begin());
            detail::scatter(to, 0, columns.count, source, skipped > 0 ? columns.skipped : nullptr);
        };
        write(bodies.positions, columns.positions);
        write(bodies.velocities, columns.velocities);
        return {skipped};
    }

    StdVector<ScalarOf<Vec>> numbers_;
    StdVector<std::uint8_t> skipped_;
};

} // namespace TACTICA_NAMESPACE::gravity::detail
