#pragma once

#include <tactica/core/executor.hpp>
#include <tactica/rts/detail/scratch.hpp>
#include <tactica/rts/detail/state.hpp>

#include <atomic>

namespace TACTICA_NAMESPACE::rts::detail {

/// Counted work. The last piece may overdraw it, so that none is too large ever to be done.
class Budget {
public:
    explicit Budget(std::size_t size) noexcept : size_(size) {}

    [[nodiscard]] bool take(std::size_t cost) noexcept {
        if (spent_ >= size_) return false;
        spent_ += cost;
        return true;
    }

    /// For work that turns out larger than what was taken for it.
    void add(std::size_t cost) noexcept { spent_ += cost; }

    [[nodiscard]] bool has_some() const noexcept { return spent_ < size_; }
    /// Grows, if it must, so that this much is left.
    void leave(std::size_t amount) noexcept { size_ = (std::max)(size_, spent_ + amount); }

    [[nodiscard]] std::size_t spent() const noexcept { return spent_; }

private:
    std::size_t size_;
    std::size_t spent_ = 0;
};

/// By team: its *side*, which is the lowest team that it is joined to by alliances that go both ways. Units
/// make way for their own side.
using Sides = std::array<std::uint8_t, combat::most_teams>;

[[nodiscard]] inline Sides sides_of(const combat::Settings& settings) noexcept {
    Sides sides{};
    std::iota(sides.begin(), sides.end(), std::uint8_t{0});
    for (std::uint32_t team = 0; team < sides.size(); ++team) {
        for (std::uint32_t other = 0; settings.allies[team] != 0 && other < team; ++other) {
            if (combat::detail::is_hostile(settings, team, other) ||
                combat::detail::is_hostile(settings, other, team))
                continue;
            const std::uint8_t kept = (std::min)(sides[team], sides[other]);
            const std::uint8_t joined = (std::max)(sides[team], sides[other]);
            std::replace(sides.begin(), sides.end(), joined, kept);
        }
    }
    return sides;
}

/// What the phases of one step share.
struct Tick {
    State& state;
    Scratch& scratch;
    const Terrain& terrain;
    const ExecutorRef& executor;
    /// In seconds.
    float dt;
    std::uint32_t steps_an_update;
    Budget budget;
    Sides sides;
    Report report{};

    [[nodiscard]] std::uint32_t side_of(std::uint32_t team) const noexcept { return sides[team]; }

    /// In seconds; 0 if it has come, or will before half of this step is over.
    [[nodiscard]] float time_until(double time) const noexcept {
        const auto left = static_cast<float>(time - state.time);
        return left < dt / 2 ? 0 : left;
    }

    /// In seconds: how long what an update decides must hold.
    [[nodiscard]] float period() const noexcept { return dt * to_float(steps_an_update); }
    [[nodiscard]] double end_of_period() const noexcept { return state.time + static_cast<double>(period()); }

    void count_work(Phase phase, std::size_t units) noexcept {
        report.work[static_cast<std::size_t>(phase)] += units;
    }

    /// For the work that is not shared out.
    [[nodiscard]] Guide guide_of(std::uint32_t unit) const {
        return terrain.guide(scratch.finder, terrain.navigator_of(state.kind_of(unit)),
                             state.bodies[unit].team);
    }

    /// Calls `work(worker, job)` for each of `count` jobs, and `meanwhile()` once. Each of the executor's
    /// tasks is a worker that takes the next job until none is left, which evens out jobs that differ in
    /// cost.
    void share_out(std::size_t count, bool may_use_threads, const auto& work, const auto& meanwhile) const {
        if (!may_use_threads || !is_given(executor) || count < 2) {
            for (std::size_t job = 0; job < count; ++job) work(scratch.workers[0], job);
            return meanwhile();
        }
        std::atomic<std::size_t> next{0};
        executor((std::min)(scratch.workers.size(), count), [&](std::size_t task) {
            for (std::size_t job = next++; job <= count; job = next++)
                job == 0 ? meanwhile() : work(scratch.workers[task], job - 1);
        });
    }

    /// The same, with `work(worker, due_packs)` for each batch.
    void for_each_batch(Phase phase, bool may_use_threads, const auto& work, const auto& meanwhile) {
        const std::span<const std::uint32_t> starts = scratch.batch_starts;
        const std::span<const DuePack> due = scratch.due_packs;
        const auto run_batch = [&](Worker& worker, std::size_t batch) {
            work(worker, due.first(starts[batch + 1]).subspan(starts[batch]));
        };
        share_out(starts.size() - 1, may_use_threads, run_batch, meanwhile);
        for (Worker& worker : scratch.workers) count_work(phase, std::exchange(worker.work, 0));
    }
};

} // namespace TACTICA_NAMESPACE::rts::detail
