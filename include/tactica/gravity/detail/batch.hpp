#pragma once

// Steps bodies that do not feel one another, one in each lane.

#include <tactica/core/executor.hpp>
#include <tactica/core/gather.hpp>
#include <tactica/core/lane_vector.hpp>
#include <tactica/gravity/bodies.hpp>
#include <tactica/gravity/detail/schemes.hpp>
#include <tactica/gravity/detail/sources.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace TACTICA_NAMESPACE::gravity::detail {

inline constexpr std::size_t most_bodies = std::size_t{1} << 24;

/// The bodies of one tick, as one padded array for each axis.
template <Vector Vec>
struct BodyColumns {
    std::size_t count = 0;
    Columns<Vec> positions{}, velocities{}, thrusts{};
    std::uint8_t* skipped = nullptr;
};

/// `custom` in each of the first `used` lanes that is finite, and 0 in the others.
template <Vector Vec, class L, int Dimensions>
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

template <Vector Vec, class L, template <class> class SchemeOf>
struct BlockKernel {
    using T = ScalarOf<Vec>;
    using V = LaneVector<L, dimensions<Vec>>;
    using Scheme = SchemeOf<V>;

    static constexpr std::size_t width = lane_count<L>;
    /// A stage waits on the one before, so each runs over several registers of bodies to fill the wait.
    static constexpr std::size_t registers = 8;
    static constexpr std::size_t block = registers * width;

    const Sources<Vec>& sources;
    const Bodies<Vec>& bodies;
    BodyColumns<Vec> columns;
    T dt;

    void operator()(std::size_t begin, std::size_t end) const {
        for (std::size_t first = begin; first < end; first += block) {
            run(first, detail::chunk_count((std::min)(block, end - first), width));
        }
    }

    void run(std::size_t first, std::size_t used) const {
        std::array<Scheme, registers> schemes; // NOLINT(*-member-init): filled below
        for (std::size_t i = 0; i < used; ++i) {
            const std::size_t index = first + i * width;
            schemes[i].begin(V::load(columns.positions, index), V::load(columns.velocities, index), dt);
        }
        detail::for_each_stage<Scheme>(bodies.time, dt, [&](auto stage, T time) {
            std::array<V, registers> accelerations; // NOLINT(*-member-init): filled below
            accelerate(schemes.data(), first, used, time, accelerations.data());
            const T length = dt;
            for (std::size_t i = 0; i < used; ++i)
                schemes[i].template take<stage()>(accelerations[i], length);
        });
        for (std::size_t i = 0; i < used; ++i) finish(schemes[i], first + i * width);
    }

    void accelerate(const Scheme* schemes, std::size_t first, std::size_t used, T time, V* sums) const {
        for (std::size_t i = 0; i < used; ++i) sums[i] = sources.at(schemes[i].position, schemes[i].velocity);
        if (bodies.thrusts.is_given()) {
            for (std::size_t i = 0; i < used; ++i) sums[i] += V::load(columns.thrusts, first + i * width);
        }
        if (!bodies.custom) return;
        for (std::size_t i = 0; i < used; ++i) {
            sums[i] += detail::custom_in_lanes<Vec>(bodies.custom, schemes[i].position, schemes[i].velocity,
                                                    time, columns.count - (first + i * width));
        }
    }

    /// A NaN or an infinity anywhere in a step reaches its result, so only that is looked at.
    void finish(const Scheme& scheme, std::size_t index) const {
        scheme.position.store(columns.positions, index);
        scheme.velocity.store(columns.velocities, index);
        const auto is_finite = detail::is_finite(scheme.position) && detail::is_finite(scheme.velocity);
        if (detail::all(is_finite)) return;
        const unsigned lanes = detail::mask_bits(!is_finite);
        for (std::size_t lane = 0; lane < width; ++lane) {
            columns.skipped[index + lane] = static_cast<std::uint8_t>((lanes >> lane) & 1);
        }
    }
};

template <Vector Vec>
class Batch {
public:
    void reserve(std::size_t count) {
        const std::size_t size = stride_for(count);
        if (skipped_.size() >= size) return;
        numbers_.resize(3 * axes * size);
        skipped_.resize(size);
    }

    template <template <class> class SchemeOf, class L = Lanes<ScalarOf<Vec>>>
    Report step(const Sources<Vec>& sources, const Bodies<Vec>& bodies, ScalarOf<Vec> dt,
                const ExecutorRef& executor) {
        const BodyColumns<Vec> columns = gather_bodies(bodies);
        detail::for_each_chunk(executor, columns.count, task_size,
                               BlockKernel<Vec, L, SchemeOf>{sources, bodies, columns, dt});
        return write_back(columns, bodies);
    }

private:
    static constexpr std::size_t axes = dimensions<Vec>;
    static constexpr std::size_t task_size = 1024;

    /// An odd multiple of 16, so that columns do not fall into the same cache sets.
    [[nodiscard]] static std::size_t stride_for(std::size_t count) noexcept {
        return (detail::chunk_count(count, 16) | 1) * 16;
    }

    BodyColumns<Vec> gather_bodies(const Bodies<Vec>& bodies) {
        const std::size_t count = bodies.positions.size();
        reserve(count);
        ScalarOf<Vec>* next = numbers_.data();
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

    std::vector<ScalarOf<Vec>> numbers_;
    std::vector<std::uint8_t> skipped_;
};

} // namespace TACTICA_NAMESPACE::gravity::detail
