#pragma once

#include <tactica/core/memory.hpp>
#include <tactica/formation/detail/assign/kernels.hpp>
#include <tactica/formation/detail/geometry.hpp>
#include <tactica/formation/detail/tuning.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// A matching of nearly the least squared distance: units outbid each other for slots, in rounds of ever
/// smaller raises (Bertsekas, 1988). It holds only scratch memory.
class Auction {
public:
    void reserve(std::size_t count) {
        for (auto* column : {&xs_, &ys_, &prices_}) column->reserve(padded(count));
        units_.reserve(count);
        owners_.reserve(count);
    }

    /// Fills `slot_of` for two units or more. Returns false, and leaves it alone, if the bidding drags on.
    [[nodiscard]] bool run(std::span<const glm::vec2> units, std::span<const glm::vec2> slots,
                           std::span<std::uint32_t> slot_of) {
        standardise(slots);
        xs_.assign(padded(slots.size()), 0);
        ys_.assign(xs_.size(), 0);
        prices_.assign(xs_.size(), unaffordable);
        for (std::size_t i = 0; i < slots.size(); ++i) {
            xs_[i] = units_[i].x;
            ys_[i] = units_[i].y;
            prices_[i] = 0;
        }
        standardise(units);
        bids_left_ = tuning::most_bids * units.size();
        const float last_raise = tuning::last_raise / static_cast<float>(units.size());
        float raise = last_raise;
        while (raise < tuning::first_raise) raise *= tuning::raise_factor;
        for (; raise >= last_raise; raise /= tuning::raise_factor) {
            if (!hold_round(raise)) return false;
        }
        for (std::uint32_t slot = 0; slot < owners_.size(); ++slot) slot_of[owners_[slot]] = slot;
        return true;
    }

private:
    static constexpr std::uint32_t nobody = 0xffff'ffff;

    /// Moving or scaling either set leaves the best matching as it is, so both get mean 0 and spread 1.
    void standardise(std::span<const glm::vec2> points) {
        const glm::vec2 mean = mean_of(points);
        float sum = 0;
        for (const glm::vec2& point : points) sum += distance_squared(point, mean);
        const float spread = (std::max)(std::sqrt(sum / static_cast<float>(points.size())), 1e-15f);
        units_.clear();
        for (const glm::vec2& point : points) units_.push_back((point - mean) / spread);
    }

    [[nodiscard]] bool hold_round(float raise) {
        const PricedSlots slots{xs_.data(), ys_.data(), prices_.data()};
        owners_.assign(units_.size(), nobody);
        for (std::uint32_t newcomer = 0; newcomer < units_.size(); ++newcomer) {
            for (std::uint32_t bidder = newcomer; bidder != nobody;) {
                if (bids_left_-- == 0) return false;
                const BestSlots choice =
                    TACTICA_DETAIL_DISPATCH(find_best_slots<>)(slots, xs_.size(), units_[bidder]);
                const auto slot = static_cast<std::size_t>(choice.slot);
                prices_[slot] += choice.second - choice.best + raise;
                std::swap(bidder, owners_[slot]);
            }
        }
        return true;
    }

    StdVector<float> xs_, ys_, prices_;
    StdVector<glm::vec2> units_;
    StdVector<std::uint32_t> owners_;
    std::size_t bids_left_ = 0;
};

} // namespace TACTICA_NAMESPACE::formation::detail
