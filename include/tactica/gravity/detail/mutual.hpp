#pragma once

// Steps bodies that attract one another, by summing every pair. The attractors, whose strength is not 0, are
// moved to columns of their own and go first. For each stage of the scheme all of them are listed as point
// masses where that stage probes them, and each then feels that list, so their order favours none; a body's
// pull on itself is 0, as at the centre of any point mass. The rest, the grains, then take an ordinary batch
// step that adds those lists.
//
// With a tolerance the attractors share their substeps. Over each piece that they keep they become moving
// point masses, through which every grain takes substeps of its own: one grain's close pass slows no other.

#include <tactica/core/detail/columns/gather.hpp>
#include <tactica/core/executor.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/gravity/detail/batch.hpp>
#include <tactica/gravity/detail/pairs.hpp>
#include <tactica/gravity/detail/validate.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <type_traits>

namespace TACTICA_NAMESPACE::gravity::detail {

template <class T>
[[nodiscard]] bool attracts(const T& strength) noexcept {
    return detail::is_finite(strength) && strength != 0;
}

template <class T>
[[nodiscard]] std::size_t count_attractors(const View<const T>& strengths, std::size_t count) {
    std::size_t attractors = 0;
    detail::gather_each(strengths, count, T(0), [&](std::size_t, const T& strength) {
        if (detail::attracts(strength)) ++attractors;
    });
    return attractors;
}

template <GlmVector Vec>
class Mutual {
public:
    using T = ScalarOf<Vec>;

    void reserve(std::size_t count, const Settings<Vec>& settings) {
        const std::size_t most = (std::min)(count, most_attractors);
        attractors_.reserve(most);
        store_.reserve(most);
        kept_.reserve(detail::chunk_count(most, block_size));
        for (auto& masses : masses_) masses.sources.reserve(most);
        if (settings.tolerance == 0) return;
        whole_store_.reserve(most);
        halves_store_.reserve(most);
        felt_by_grains_.planets.reserve(settings.planets.size());
        felt_by_grains_.masses.reserve(settings.point_masses.size() + most);
    }

    void step(const Tick<Vec>& tick, const BodyColumns<Vec>& all, const View<const T>& strengths, T softening,
              const ExecutorRef& executor) {
        softening_ = softening;
        find_attractors(tick, all, strengths);
        const BodyColumns<Vec> attractors = store_.lay_out(attractors_.size());
        const BodyColumns<Vec> grains = take_out(all, attractors);
        if (tick.has_substeps()) {
            substep(tick, attractors, grains, executor);
        } else {
            step_attractors(tick, attractors, executor);
            detail::step_all(tick, grains, executor, &masses_);
        }
        put_back(all, attractors);
    }

private:
    struct Attractor {
        /// Among all the bodies.
        std::size_t row;
        T strength;
    };

    /// A body with any number that is not finite is skipped, and attracts nothing.
    void find_attractors(const Tick<Vec>& tick, const BodyColumns<Vec>& all, const View<const T>& strengths) {
        attractors_.clear();
        detail::gather_each(strengths, all.count, T(0), [&](std::size_t row, const T& strength) {
            if (!detail::is_finite(strength)) all.flags[row] = skipped_flag;
            if (!detail::attracts(strength)) return;
            if (detail::is_sound(all.body(row)) && (!tick.has_thrust || detail::is_finite(all.thrust(row))))
                attractors_.push_back({row, strength});
            else
                all.flags[row] = skipped_flag;
        });
    }

    /// The last rows fill the gaps, so that the grains come first.
    [[nodiscard]] BodyColumns<Vec> take_out(const BodyColumns<Vec>& all,
                                            const BodyColumns<Vec>& attractors) const {
        BodyColumns<Vec> grains = all;
        for (std::size_t i = attractors.count; i-- > 0;) {
            attractors.copy_row(i, all, attractors_[i].row);
            all.copy_row(attractors_[i].row, all, --grains.count);
        }
        grains.clear_padding();
        return grains;
    }

    void put_back(const BodyColumns<Vec>& all, const BodyColumns<Vec>& attractors) const {
        for (std::size_t i = 0; i < attractors.count; ++i) {
            all.copy_row(all.count - attractors.count + i, all, attractors_[i].row);
            all.copy_row(attractors_[i].row, attractors, i);
        }
    }

    void step_attractors(const Tick<Vec>& tick, const BodyColumns<Vec>& attractors,
                         const ExecutorRef& executor) {
        kept_.resize(detail::chunk_count(attractors.count, block_size));
        if (!kept_.empty()) kept_.back().positions = {}; // for the padding
        const auto run = [&]<class Scheme>(Scheme) {
            detail::for_each_stage<Scheme>(tick.time, tick.dt, [&](auto stage, T) {
                list_masses<Scheme, stage()>(attractors, tick.dt);
                run_stage(tick, attractors, stage(), executor);
            });
        };
        tick.method == Method::leapfrog ? run(Leapfrog()) : run(Rk4());
    }

    template <class Scheme, int Stage>
    void list_masses(const BodyColumns<Vec>& attractors, T dt) {
        StdVector<MassSource<Vec>>& masses = masses_[Stage].sources;
        masses.clear();
        for (std::size_t i = 0; i < attractors.count; ++i) {
            KeptStages<Vec>& kept = kept_[i / block_size];
            std::array<Vec, Scheme::stages> found{};
            for (std::size_t earlier = 0; earlier != Stage; ++earlier)
                found[earlier] = detail::vector_at<Vec>(kept.found[earlier], i % block_size);
            const Body<Vec> probe = detail::at_stage<Scheme, Stage>(attractors.body(i), found, dt);
            detail::set_vector(kept.positions, i % block_size, probe.position);
            if (!detail::is_sound(probe)) attractors.flags[i] |= skipped_flag;
            if (!attractors.is_skipped(i) && detail::is_in_range(probe.position))
                masses.emplace_back(probe.position, attractors_[i].strength, softening_);
        }
    }

    void run_stage(const Tick<Vec>& tick, const BodyColumns<Vec>& attractors, int stage,
                   const ExecutorRef& executor) {
        const auto run = [&](StagePart part) {
            detail::for_each_chunk(executor, attractors.count, block_size,
                                   [&](std::size_t first, std::size_t end) {
                                       detail::step_rows(tick, attractors.slice(first, end - first),
                                                         {&masses_, &kept_[first / block_size], stage, part});
                                   });
        };
        if constexpr (std::is_same_v<T, float>) {
            const auto index = static_cast<std::size_t>(stage);
            if (detail::can_share_roots<Vec>(masses_[index].sources, attractors.count)) {
                run(StagePart::before_attractors);
                detail::add_pairs<Vec>(masses_[index].sources, kept_, index, executor);
                return run(StagePart::after_attractors);
            }
        }
        run(StagePart::whole);
    }

    void substep(const Tick<Vec>& tick, BodyColumns<Vec> attractors, const BodyColumns<Vec>& grains,
                 const ExecutorRef& executor) {
        BodyColumns<Vec> whole = whole_store_.lay_out(attractors.count);
        BodyColumns<Vec> halves = halves_store_.lay_out(attractors.count);
        const auto attempt = [&](const Piece<T>& piece) {
            const Tick<Vec> part = tick.part(piece);
            whole.take_state_of(attractors);
            halves.take_state_of(attractors);
            step_attractors(part, whole, executor);
            step_attractors(part.first_half(), halves, executor);
            step_attractors(part.second_half(), halves, executor);
            bool all_agree = true;
            for (std::size_t i = 0; i < attractors.count; ++i) {
                if (attractors.is_skipped(i) || detail::agree(whole.body(i), halves.body(i), tick.tolerance))
                    continue;
                halves.flags[i] |= capped_flag; // It counts only if this attempt is kept.
                all_agree = false;
            }
            return all_agree;
        };
        const auto keep = [&](const Piece<T>& piece, bool /*agreed*/) {
            if (grains.count > 0) {
                list_paths(tick.part(piece), attractors, halves);
                substep_grains(tick.part(piece), grains, executor);
            }
            attractors.take_state_of(halves);
            return true;
        };
        detail::for_each_piece(tick.dt, tick.most_substeps, attempt, keep);
    }

    /// The paths count time from the start of the piece, so that a late game's coarse clock does not shake
    /// them.
    void list_paths(const Tick<Vec>& piece, const BodyColumns<Vec>& from, const BodyColumns<Vec>& to) {
        felt_by_grains_ = *piece.sources;
        for (Path<Vec>& path : felt_by_grains_.planets.paths) path.count_from(piece.time);
        for (Path<Vec>& path : felt_by_grains_.masses.paths) path.count_from(piece.time);
        for (std::size_t i = 0; i < from.count; ++i) {
            const Leg<Vec> leg{from.body(i), to.body(i)};
            if (to.is_skipped(i) || !detail::is_in_range(leg.from.position)) continue;
            felt_by_grains_.masses.add({leg.from.position, attractors_[i].strength, softening_},
                                       {leg, 0, piece.dt});
        }
    }

    void substep_grains(const Tick<Vec>& piece, const BodyColumns<Vec>& grains,
                        const ExecutorRef& executor) const {
        const CustomField<Vec> custom = [&piece](const Vec& position, const Vec& velocity, T offset) {
            return (*piece.custom)(position, velocity, piece.time + offset);
        };
        Tick<Vec> tick = piece;
        tick.sources = &felt_by_grains_;
        tick.custom = piece.custom != nullptr ? &custom : nullptr;
        tick.time = 0;
        detail::substep_all(tick, grains, executor);
    }

    T softening_ = 0;
    StdVector<Attractor> attractors_;
    BodyStore<Vec> store_, whole_store_, halves_store_;
    StdVector<KeptStages<Vec>> kept_;
    StageMasses<Vec> masses_;
    Sources<Vec> felt_by_grains_;
};

} // namespace TACTICA_NAMESPACE::gravity::detail
