#pragma once

#include <tactica/core/executor.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/neat/detail/scratch.hpp>
#include <tactica/neat/network.hpp>
#include <tactica/neat/rows.hpp>

#include <cstddef>

namespace TACTICA_NAMESPACE::neat {

/// One row of each for every agent.
struct Agents {
    /// What each agent senses: `Network::input_count()` floats.
    Rows<const float> inputs{};
    /// Written with `Network::output_count()` floats for each agent.
    Rows<float> outputs{};
    /// What each agent remembers: at least `Network::state_size()` floats, which start at 0. A feed-forward
    /// network needs none.
    Rows<float> states{};
};

/// The agents that a Runner left out.
struct Report {
    /// Agents with a NaN or an infinity among their inputs or state. Their outputs and state are left alone.
    std::size_t skipped = 0;
};

/// Scratch memory for running a const network for any number of agents; one per calling thread. Each agent
/// gets the same bits as from `Network::activate`.
class Runner {
public:
    /// After this, calls with that network and up to `count` agents allocate nothing.
    TACTICA_DETAIL_HEAVY void reserve(const Network& network, std::size_t count);

    /// Runs the network once for every agent. Rows that do not fit it are refused, and nothing is written.
    TACTICA_DETAIL_HEAVY Result<Report> activate(const Network& network, const Agents& agents,
                                                 ExecutorRef executor = {});

private:
    StdVector<detail::Scratch> scratch_;
};

} // namespace TACTICA_NAMESPACE::neat

#ifndef TACTICA_COMPILED
#include <tactica/neat/runner.ipp>
#endif
