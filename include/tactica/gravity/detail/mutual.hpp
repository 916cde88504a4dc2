#pragma once

// Steps bodies that attract one another: all of them finish a stage before any starts the next.

#include <tactica/core/executor.hpp>
#include <tactica/core/gather.hpp>
#include <tactica/gravity/bodies.hpp>
#include <tactica/gravity/detail/schemes.hpp>
#include <tactica/gravity/detail/sources.hpp>
#include <tactica/gravity/detail/validate.hpp>

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace TACTICA_NAMESPACE::gravity::detail {

inline constexpr std::size_t most_mutual_bodies = 4096;

template <Vector Vec>
class Mutual {
public:
    using T = ScalarOf<Vec>;

    void reserve(std::size_t count) {
        members_.reserve((std::min)(count, most_mutual_bodies));
        attractors_.reserve((std::min)(count, most_mutual_bodies));
    }

    template <template <class> class SchemeOf>
    Report step(const Sources<Vec>& sources, const Bodies<Vec>& bodies, T softening, T dt,
                const ExecutorRef& executor) {
        using Scheme = SchemeOf<Vec>;
        gather_members(bodies);
        for (Member& member : members_) {
            std::get<Scheme>(member.schemes).begin(member.start.position, member.start.velocity, dt);
        }
        detail::for_each_stage<Scheme>(bodies.time, dt, [&](auto stage, T time) {
            attractors_.clear();
            for (Member& member : members_) {
                const Scheme& scheme = std::get<Scheme>(member.schemes);
                member.is_skipped = member.is_skipped || !detail::is_sound(scheme);
                if (member.is_skipped || member.strength == 0 || !detail::is_in_range(scheme.position))
                    continue;
                attractors_.emplace_back(PointMass<Vec>{scheme.position, member.strength, softening});
            }
            detail::for_each_chunk(executor, members_.size(), task_size, [&](std::size_t i, std::size_t end) {
                for (; i < end; ++i) {
                    if (members_[i].is_skipped) continue;
                    Scheme& scheme = std::get<Scheme>(members_[i].schemes);
                    const Body<Vec> probe{scheme.position, scheme.velocity};
                    scheme.template take<stage()>(acceleration(sources, bodies, members_[i], probe, time),
                                                  dt);
                }
            });
        });
        return write_back<Scheme>(bodies);
    }

private:
    struct Member {
        Body<Vec> start{};
        Vec thrust = Vec(0);
        T strength = 0;
        bool is_skipped = false;
        std::pair<Rk4<Vec>, Leapfrog<Vec>> schemes{};
    };

    static constexpr std::size_t task_size = 64;

    void gather_members(const Bodies<Vec>& bodies) {
        members_.resize(bodies.positions.size());
        for (std::size_t i = 0; i < members_.size(); ++i) {
            Member& member = members_[i];
            member.start = {bodies.positions.get(i), bodies.velocities.get(i)};
            member.thrust = bodies.thrusts.is_given() ? bodies.thrusts.get(i) : Vec(0);
            member.strength = bodies.strengths.get(i);
            member.is_skipped = !detail::is_finite(member.thrust) || !detail::is_finite(member.strength);
        }
    }

    /// A body's pull on itself is 0, as at the centre of any point mass.
    [[nodiscard]] Vec acceleration(const Sources<Vec>& sources, const Bodies<Vec>& bodies,
                                   const Member& member, const Body<Vec>& probe, T time) const {
        using Single = LaneVector<T, dimensions<Vec>>;
        const Single position = Single::broadcast(probe.position);
        Single pull = sources.at(position, Single::broadcast(probe.velocity));
        for (const MassSource<Vec>& attractor : attractors_) attractor.add_pull(position, pull);
        Vec sum = detail::to_glm<Vec>(pull);
        if (bodies.thrusts.is_given()) sum += member.thrust;
        if (bodies.custom) sum += bodies.custom(probe.position, probe.velocity, time);
        return sum;
    }

    template <class Scheme>
    Report write_back(const Bodies<Vec>& bodies) {
        Report report;
        for (std::size_t i = 0; i < members_.size(); ++i) {
            const auto& scheme = std::get<Scheme>(members_[i].schemes);
            if (members_[i].is_skipped || !detail::is_sound(scheme)) {
                ++report.skipped;
                continue;
            }
            bodies.positions.set(i, scheme.position);
            bodies.velocities.set(i, scheme.velocity);
        }
        return report;
    }

    std::vector<Member> members_;
    std::vector<MassSource<Vec>> attractors_;
};

} // namespace TACTICA_NAMESPACE::gravity::detail
