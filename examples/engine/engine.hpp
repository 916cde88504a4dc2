#pragma once

// A stand-in for your engine. It knows nothing of Tactica or GLM.

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace engine {

/// Centimetres, with Z up.
struct Vector {
    double X = 0, Y = 0, Z = 0;

    bool operator==(const Vector&) const = default;
};

struct Actor {
    std::uint64_t id = 0;
    Vector location{};
    Vector velocity{};
    Vector wanted_velocity{};
    Vector forward{1, 0, 0};
    float radius = 35;
    float speed = 300;

    bool operator==(const Actor&) const = default;
};

/// Actors in pages, so not side by side in memory. Removing one moves the last into its place.
class Pool {
public:
    [[nodiscard]] std::size_t size() const { return size_; }
    Actor& operator[](std::size_t index) { return pages_[index / page_size][index % page_size]; }

    void add(const Actor& actor) {
        if (size_ == pages_.size() * page_size) pages_.emplace_back(page_size);
        (*this)[size_++] = actor;
    }

    void remove(std::size_t index) { (*this)[index] = (*this)[--size_]; }

    bool operator==(const Pool&) const = default;

private:
    static constexpr std::size_t page_size = 64;

    std::vector<std::vector<Actor>> pages_;
    std::size_t size_ = 0;
};

class JobSystem {
public:
    explicit JobSystem(int workers) {
        for (int i = 0; i < workers; ++i) workers_.emplace_back([this] { work(); });
    }

    ~JobSystem() {
        {
            const std::scoped_lock lock(mutex_);
            is_closing_ = true;
        }
        changed_.notify_all();
        for (std::thread& worker : workers_) worker.join();
    }

    /// Runs `job(0)` to `job(count - 1)` on the workers, and waits for them.
    void parallel_for(std::size_t count, const std::function<void(std::size_t)>& job) {
        std::unique_lock lock(mutex_);
        job_ = &job;
        unstarted_ = unfinished_ = count;
        changed_.notify_all();
        changed_.wait(lock, [this] { return unfinished_ == 0; });
    }

private:
    void work() {
        std::unique_lock lock(mutex_);
        for (;;) {
            changed_.wait(lock, [this] { return unstarted_ > 0 || is_closing_; });
            if (is_closing_) return;
            const std::size_t index = --unstarted_;
            lock.unlock();
            (*job_)(index);
            lock.lock();
            if (--unfinished_ == 0) changed_.notify_all();
        }
    }

    std::mutex mutex_;
    std::condition_variable changed_;
    const std::function<void(std::size_t)>* job_ = nullptr;
    std::size_t unstarted_ = 0;
    std::size_t unfinished_ = 0;
    bool is_closing_ = false;
    std::vector<std::thread> workers_;
};

} // namespace engine
