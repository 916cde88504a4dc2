#pragma once

// Steps bodies that attract one another, by summing every pair. For each stage of the scheme, all bodies are
// first moved to where that stage probes them, and each then feels all the others as point masses there. So
// all of them finish a stage before any starts the next, and their order does not favour any.

#include <tactica/core/detail/columns/gather.hpp>
#include <tactica/core/executor.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/gravity/bodies.hpp>
#include <tactica/gravity/detail/schemes.hpp>
#include <tactica/gravity/detail/sources.hpp>
#include <tactica/gravity/detail/validate.hpp>

#include <algorithm>
#include <array>
#include <cstddef>

namespace TACTICA_NAMESPACE::gravity::detail {

template <GlmVector Vec>
class Mutual {
public:
    using T = ScalarOf<Vec>;

    void reserve(std::size_t count) {
        members_.reserve((std::min)(count, most_mutual_bodies));
        attractors_.reserve((std::min)(count, most_mutual_bodies));
    }

    template <class Scheme>
    Report step(const Sources<Vec>& sources, const Bodies<Vec>& bodies, T softening, T dt,
                const ExecutorRef& executor) {
        gather_members(bodies);
        detail::for_each_stage<Scheme>(bodies.time, dt, [&](auto stage, T time) {
            probe_members<Scheme, stage()>(dt);
            list_attractors(softening);
            detail::for_each_chunk(
                executor, members_.size(), mutual_bodies_per_task, [&](std::size_t i, std::size_t end) {
                    for (; i < end; ++i) {
                        Member& member = members_[i];
                        if (!member.is_skipped)
                            member.found[stage()] = acceleration(sources, bodies, member, time);
                    }
                });
        });
        probe_members<Scheme, Scheme::stages>(dt);
        return write_back(bodies);
    }

private:
    struct Member {
        Body<Vec> start{};
        Vec thrust = Vec(0);
        T strength = 0;
        bool is_skipped = false;
        Body<Vec> probe{};
        std::array<Vec, Rk4::stages> found{};
    };

    void gather_members(const Bodies<Vec>& bodies) {
        members_.resize(bodies.positions.size());
        for (std::size_t i = 0; i < members_.size(); ++i) {
            Member& member = members_[i];
            member.start = {bodies.positions.get(i), bodies.velocities.get(i)};
            member.thrust = bodies.thrusts.is_given() ? bodies.thrusts.get(i) : Vec(0);
            member.strength = bodies.strengths.get(i);
            member.is_skipped = !detail::is_sound(member.start) || !detail::is_finite(member.thrust) ||
                                !detail::is_finite(member.strength);
        }
    }

    template <class Scheme, int Stage>
    void probe_members(T dt) {
        for (Member& member : members_) {
            if (member.is_skipped) continue;
            member.probe = detail::at_stage<Scheme, Stage>(member.start, member.found, dt);
            member.is_skipped = !detail::is_sound(member.probe);
        }
    }

    void list_attractors(T softening) {
        attractors_.clear();
        for (const Member& member : members_) {
            if (member.is_skipped || member.strength == 0 || !detail::is_in_range(member.probe.position))
                continue;
            attractors_.emplace_back(PointMass<Vec>{member.probe.position, member.strength, softening});
        }
    }

    /// A body's pull on itself is 0, as at the centre of any point mass.
    [[nodiscard]] Vec acceleration(const Sources<Vec>& sources, const Bodies<Vec>& bodies,
                                   const Member& member, T time) const {
        const Body<Vec>& probe = member.probe;
        using Single = LaneVector<T, dimensions<Vec>>;
        const Single position = Single::broadcast(probe.position);
        Single pull = Single::broadcast(detail::acceleration_at(sources, probe.position, probe.velocity));
        for (const MassSource<Vec>& attractor : attractors_)
            pull += detail::pull_of(attractor, position, detail::distance_cubed(attractor, position));
        Vec sum = detail::to_glm<Vec>(pull);
        if (bodies.thrusts.is_given()) sum += member.thrust;
        if (bodies.custom) sum += bodies.custom(probe.position, probe.velocity, time);
        return sum;
    }

    Report write_back(const Bodies<Vec>& bodies) {
        Report report;
        for (std::size_t i = 0; i < members_.size(); ++i) {
            if (members_[i].is_skipped) {
                ++report.skipped;
                continue;
            }
            bodies.positions.set(i, members_[i].probe.position);
            bodies.velocities.set(i, members_[i].probe.velocity);
        }
        return report;
    }

    StdVector<Member> members_;
    StdVector<MassSource<Vec>> attractors_;
};

} // namespace TACTICA_NAMESPACE::gravity::detail
