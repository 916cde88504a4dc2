#pragma once

// NEAT's evaluations on MPI ranks. Rank 0 holds the population and calls `evolve` and then `dismiss`; every
// other rank calls `serve`. The caller initialises MPI, and should not use the tags 29810 and 29811
// meanwhile.

#include <tactica/core/detail/validation.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/neat/evolve.hpp>

#include <mpi.h>

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <thread>

namespace TACTICA_NAMESPACE::neat::detail {

struct Job {
    Trial trial{};
    Genes genes{};
};

struct Answer {
    int index = 0;
    /// Both as bits, since they may hold a NaN.
    std::uint64_t fitness = 0;
    StdVector<std::uint32_t> behaviour{};
};

} // namespace TACTICA_NAMESPACE::neat::detail

namespace TACTICA_NAMESPACE::detail {

template <>
struct Fields<neat::detail::Job> {
    static void list(auto& job, auto& visit) {
        visit("generation", job.trial.generation);
        visit("index", job.trial.index);
        visit("genes", job.genes);
    }
};

template <>
struct Fields<neat::detail::Answer> {
    static void list(auto& answer, auto& visit, std::uint32_t version) {
        visit("index", answer.index);
        visit("fitness", answer.fitness);
        if (version >= 2) visit("behaviour", answer.behaviour);
    }
};

} // namespace TACTICA_NAMESPACE::detail

namespace TACTICA_NAMESPACE::neat {
namespace detail {

inline constexpr ByteFormat job_format{"TNJO", 1, "job"};
inline constexpr ByteFormat answer_format{"TNAN", 2, "answer"};

/// One rank's end of the conversation. An empty job dismisses a rank.
class Post {
public:
    static constexpr int job_tag = 29810;
    static constexpr int answer_tag = 29811;

    [[nodiscard]] static Result<Post> open(MPI_Comm ranks, std::string_view call, bool is_for_root) {
        int is_started = 0;
        int is_finished = 0;
        MPI_Initialized(&is_started);
        MPI_Finalized(&is_finished);
        if (is_started == 0 || is_finished != 0) {
            return make_error(call, " must be called between MPI_Init and MPI_Finalize");
        }
        if (ranks == MPI_COMM_NULL) return make_error(call, " was given MPI_COMM_NULL");
        Post post;
        post.ranks_ = ranks;
        int rank = 0;
        MPI_Comm_rank(ranks, &rank);
        MPI_Comm_size(ranks, &post.size_);
        if ((rank == 0) != is_for_root) {
            return make_error(call, is_for_root ? " is for rank 0" : " is for ranks above 0",
                              ", and this is ", rank);
        }
        return post;
    }

    [[nodiscard]] int size() const noexcept { return size_; }
    /// The message to send, or the one last received.
    [[nodiscard]] StdVector<std::byte>& bytes() noexcept { return bytes_; }

    [[nodiscard]] Result<> send(int to, int tag) noexcept {
        return outcome(MPI_Send(bytes_.data(), static_cast<int>(bytes_.size()), MPI_BYTE, to, tag, ranks_));
    }

    /// Returns the sender. MPI's own wait spins, so this one soon naps, and leaves the core to a working
    /// rank.
    [[nodiscard]] Result<int> receive(int from, int tag) {
        constexpr int eager_polls = 200;
        MPI_Status status{};
        int has_arrived = 0;
        for (int polls = 0; has_arrived == 0; polls += polls < eager_polls ? 1 : 0) {
            if (polls == eager_polls) std::this_thread::sleep_for(std::chrono::microseconds(50));
            const Result<> probed = outcome(MPI_Iprobe(from, tag, ranks_, &has_arrived, &status));
            if (!probed) return probed.error();
        }
        int size = 0;
        MPI_Get_count(&status, MPI_BYTE, &size);
        bytes_.resize(static_cast<std::size_t>(size));
        const Result<> received = outcome(
            MPI_Recv(bytes_.data(), size, MPI_BYTE, status.MPI_SOURCE, tag, ranks_, MPI_STATUS_IGNORE));
        if (!received) return received.error();
        return status.MPI_SOURCE;
    }

private:
    /// MPI only returns a fault if the communicator's handler is MPI_ERRORS_RETURN.
    [[nodiscard]] static Result<> outcome(int code) noexcept {
        if (code == MPI_SUCCESS) return {};
        std::array<char, MPI_MAX_ERROR_STRING> text{};
        int length = 0;
        MPI_Error_string(code, text.data(), &length);
        return make_error("MPI failed: ", text.data());
    }

    MPI_Comm ranks_{};
    int size_ = 0;
    StdVector<std::byte> bytes_;
};

[[nodiscard]] inline Answer answer_of(const Trial& trial, const Outcome& outcome) {
    Answer answer{trial.index, to_bits(outcome.fitness)};
    for (const float& number : outcome.behaviour) answer.behaviour.push_back(to_bits(number));
    return answer;
}

[[nodiscard]] inline Result<> tell_answer(Population& population, std::span<const std::byte> bytes) {
    const Result<Answer> answer = load_fields<Answer>(bytes, answer_format);
    if (!answer) return answer.error();
    StdVector<float> behaviour;
    for (const std::uint32_t bits : answer->behaviour) behaviour.push_back(from_bits<float>(bits));
    // Several ranks may be at fault, and TACTICA_ON_REFUSAL must hear only the one error that is returned.
    if (Result<> fits = validate_behaviour(behaviour, population.settings()); !fits) return fits;
    return population.tell({population.generation(), answer->index}, from_bits<double>(answer->fitness),
                           behaviour);
}

/// A rank gets its next genome when it has finished the last, which balances uneven episodes. After a refused
/// answer the others are still awaited, so that none is left over for a later call.
[[nodiscard]] inline Result<> evaluate_on_ranks(Population& population, Post& post) {
    const StdVector<Trial> trials = PopulationAccess::open_trials(population);
    PopulationAccess::take_back_trials(population);
    StdVector<int> idle_ranks;
    for (int rank = post.size() - 1; rank > 0; --rank) idle_ranks.push_back(rank);
    const std::size_t workers = idle_ranks.size();
    Validation answers;
    for (std::size_t sent = 0;;) {
        if (sent < trials.size() && answers.result() && !idle_ranks.empty()) {
            const Trial& trial = trials[sent++];
            save_fields(post.bytes(), job_format, Job{trial, population.genome(trial.index).genes()});
            if (Result<> done = post.send(idle_ranks.back(), Post::job_tag); !done) return done;
            idle_ranks.pop_back();
        } else if (idle_ranks.size() < workers) {
            const Result<int> sender = post.receive(MPI_ANY_SOURCE, Post::answer_tag);
            if (!sender) return sender.error();
            idle_ranks.push_back(*sender);
            answers.passes(tell_answer(population, post.bytes()));
        } else {
            return answers.result();
        }
    }
}

} // namespace detail

namespace mpi {

/// On rank 0: as `neat::evolve`, and ending in the same population. It only hands out work, unless it is
/// alone. `fitness` is a Fitness, or in a search for novelty an Episode.
template <detail::Scorer F>
[[nodiscard]] Result<> evolve(Population& population, F&& fitness, StopRule stop,
                              MPI_Comm ranks = MPI_COMM_WORLD) {
    Result<detail::Post> post = detail::Post::open(ranks, "mpi::evolve", true);
    if (!post) return post.error();
    if (post->size() == 1) {
        return detail::run_generations(population, fitness, stop, {});
    }
    do {
        if (Result<> done = detail::evaluate_on_ranks(population, *post); !done) return done;
        population.advance();
    } while (stop && !stop(population));
    return {};
}

/// Does nothing if a limit is reached already.
template <detail::Scorer F>
[[nodiscard]] Result<> evolve(Population& population, F&& fitness, const Limits& limits,
                              MPI_Comm ranks = MPI_COMM_WORLD) {
    if (limits(population)) return {};
    return mpi::evolve(population, fitness, StopRule(limits), ranks);
}

/// On every other rank: scores what rank 0 sends, through any number of its `evolve` calls, until dismissed.
/// Returns how many genomes this rank scored.
template <detail::Scorer F>
[[nodiscard]] Result<std::uint64_t> serve(F&& fitness, MPI_Comm ranks = MPI_COMM_WORLD) {
    Result<detail::Post> post = detail::Post::open(ranks, "mpi::serve", false);
    if (!post) return post.error();
    for (std::uint64_t scored = 0;; ++scored) {
        if (const Result<int> root = post->receive(0, detail::Post::job_tag); !root) return root.error();
        if (post->bytes().empty()) return scored;
        Result<detail::Job> job = detail::load_fields<detail::Job>(post->bytes(), detail::job_format);
        if (!job) return job.error();
        const Result<Genome> genome = Genome::create(std::move(job->genes));
        if (!genome) return genome.error();
        const Outcome outcome = detail::outcome_of(fitness, *genome, job->trial);
        detail::save_fields(post->bytes(), detail::answer_format, detail::answer_of(job->trial, outcome));
        if (const Result<> sent = post->send(0, detail::Post::answer_tag); !sent) return sent.error();
    }
}

/// On rank 0: makes every `serve` return. Call it on every way out, or the other ranks wait for ever.
inline Result<> dismiss(MPI_Comm ranks = MPI_COMM_WORLD) {
    Result<detail::Post> post = detail::Post::open(ranks, "mpi::dismiss", true);
    if (!post) return post.error();
    detail::Validation outcome;
    for (int rank = 1; rank < post->size(); ++rank) outcome.passes(post->send(rank, detail::Post::job_tag));
    return outcome.result();
}

} // namespace mpi
} // namespace TACTICA_NAMESPACE::neat
