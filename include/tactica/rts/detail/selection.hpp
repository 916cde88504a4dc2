#pragma once

#include <tactica/core/result.hpp>
#include <tactica/rts/detail/state.hpp>
#include <tactica/rts/detail/validation.hpp>

#include <span>

namespace TACTICA_NAMESPACE::rts::detail {

/// The living units that a call names, each once and in the order given. It holds only scratch memory.
class Selection {
public:
    /// What `sort_out` found.
    StdVector<std::uint32_t> groups;
    StdVector<std::uint32_t> loose;

    [[nodiscard]] Result<> read(const State& state, std::span<const std::uint64_t> ids) {
        for (const std::uint32_t unit : units_) is_listed_[unit] = 0;
        units_.clear();
        if (is_listed_.size() < state.size()) is_listed_.resize(state.ids.capacity());
        for (const std::uint64_t id : ids) {
            const std::uint32_t unit = state.find(id);
            if (unit == none) return unknown_unit(id);
            if (!state.bodies[unit].is_dead() && std::exchange(is_listed_[unit], std::uint8_t{1}) == 0)
                units_.push_back(unit);
        }
        return {};
    }

    void keep_if(const auto& keeps) {
        for (const std::uint32_t unit : units_) is_listed_[unit] = keeps(unit) ? 1 : 0;
        std::erase_if(units_, [&](std::uint32_t unit) { return is_listed_[unit] == 0; });
    }

    [[nodiscard]] std::span<const std::uint32_t> units() const noexcept { return units_; }
    [[nodiscard]] bool contains(std::uint32_t unit) const noexcept { return is_listed_[unit] != 0; }

    /// Lists the groups that have a selected member, and the loose units, both by rising index.
    void sort_out(const State& state) {
        groups.clear();
        loose.clear();
        for (const std::uint32_t unit : units_) {
            const std::uint32_t group = state.group_of[unit];
            if (group == none) loose.push_back(unit);
            if (group != none && (groups.empty() || groups.back() != group)) groups.push_back(group);
        }
        std::sort(loose.begin(), loose.end());
        std::sort(groups.begin(), groups.end());
        groups.erase(std::unique(groups.begin(), groups.end()), groups.end());
    }

private:
    StdVector<std::uint32_t> units_;
    StdVector<std::uint8_t> is_listed_; ///< By unit.
};

} // namespace TACTICA_NAMESPACE::rts::detail
