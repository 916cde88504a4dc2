#pragma once

#include <tactica/rts/detail/agenda.hpp>
#include <tactica/rts/detail/walker.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace TACTICA_NAMESPACE::rts::detail {

/// What a unit needs while it is in no group.
struct Loose {
    Agenda agenda{};
    Walker walker{};
    /// The time up to which its last update has planned.
    double planned_until = 0;
};

/// A Loose for each unit that needs one, since it is larger than all else that a unit has. Members of groups
/// have none, nor have the dead, nor a new unit before its first order or step. For those it gives a blank
/// one, which must not be changed. Which entry a unit has never affects a result.
class LooseTable {
public:
    /// By unit: 1 more than the index of its entry, or 0.
    StdVector<std::uint32_t> places;
    /// Those that are not in use are blank.
    Pool<Loose> pool;

    [[nodiscard]] bool has(std::size_t unit) const noexcept { return places[unit] != 0; }
    [[nodiscard]] std::size_t in_use() const noexcept { return pool.in_use(); }

    Loose& operator[](std::size_t unit) noexcept { return has(unit) ? pool[places[unit] - 1] : blank_; }
    const Loose& operator[](std::size_t unit) const noexcept {
        return has(unit) ? pool[places[unit] - 1] : blank_;
    }
    [[nodiscard]] auto begin() const noexcept { return pool.entries.begin(); }
    [[nodiscard]] auto end() const noexcept { return pool.entries.end(); }

    /// The unit's own. If it had none, it is idle at `position`, and references to others no longer hold.
    Loose& admit(std::size_t unit, glm::vec2 position) {
        if (has(unit)) return (*this)[unit];
        if (in_use() == pool.entries.capacity()) pool.reserve(with_spare(in_use()));
        places[unit] = pool.take() + 1;
        return (*this)[unit] = {.agenda = {Task::stop_at(position)}};
    }

    void release(std::size_t unit) {
        if (has(unit)) pool.give_back(std::exchange(places[unit], 0) - 1);
    }

private:
    Loose blank_{};
};

} // namespace TACTICA_NAMESPACE::rts::detail
