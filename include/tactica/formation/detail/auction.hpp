#pragma once

#include <tactica/core/memory.hpp>
#include <tactica/core/simd.hpp>
#include <tactica/formation/detail/geometry.hpp>

#include <array>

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
        bids_left_ = 128 * units.size();
        // The last raise is a fraction of the squared distance between neighbouring slots.
        const float last_raise = 4 / static_cast<float>(units.size());
        float raise = last_raise;
        while (raise < 0.03f) raise *= 4;
        for (; raise >= last_raise; raise /= 4) {
            if (!hold_round(raise)) return false;
        }
        for (std::uint32_t slot = 0; slot < owners_.size(); ++slot) slot_of[owners_[slot]] = slot;
        return true;
    }

private:
    static constexpr std::uint32_t nobody = 0xffff'ffff;
    static constexpr float unaffordable = 1e30f;

    struct Choice {
        float best = unaffordable;
        float second = unaffordable;
        float slot = 0;
    };

    /// Moving or scaling either set leaves the best matching as it is, so both get mean 0 and spread 1.
    void standardise(std::span<const glm::vec2> points) {
        const glm::vec2 mean = mean_of(points);
        float sum = 0;
        for (const glm::vec2& point : points) sum += distance_squared(point, mean);
        const float spread = (std::max)(std::sqrt(sum / static_cast<float>(points.size())), 1e-15f);
        units_.clear();
        for (const glm::vec2& point : points) units_.push_back((point - mean) / spread);
    }

    /// The least and second least of squared distance plus price; of equals, the first slot.
    template <class L = Lanes<float>>
    [[nodiscard]] Choice choose(glm::vec2 unit) const noexcept {
        constexpr std::size_t width = lane_count<L>;
        constexpr std::array<float, most_lanes> lane_numbers{0, 1, 2, 3, 4, 5, 6, 7};
        L best(unaffordable);
        L second(unaffordable);
        L chosen(0.0f);
        L slots = load<L>(lane_numbers.data());
        for (std::size_t first = 0; first < xs_.size(); first += width) {
            const L x = load<L>(&xs_[first]) - L(unit.x);
            const L y = load<L>(&ys_[first]) - L(unit.y);
            const L cost = x * x + y * y + load<L>(&prices_[first]);
            chosen = select(cost < best, slots, chosen);
            second = lesser(second, greater(cost, best));
            best = lesser(cost, best);
            slots = slots + L(static_cast<float>(width));
        }
        std::array<std::array<float, width>, 3> lanes{};
        store(lanes[0].data(), best);
        store(lanes[1].data(), second);
        store(lanes[2].data(), chosen);
        Choice choice;
        for (std::size_t lane = 0; lane < width; ++lane) {
            const float cost = lanes[0][lane];
            choice.second = (std::min)({choice.second, lanes[1][lane], (std::max)(cost, choice.best)});
            if (cost < choice.best || (cost == choice.best && lanes[2][lane] < choice.slot))
                choice.slot = lanes[2][lane];
            choice.best = (std::min)(cost, choice.best);
        }
        return choice;
    }

    [[nodiscard]] bool hold_round(float raise) {
        owners_.assign(units_.size(), nobody);
        for (std::uint32_t newcomer = 0; newcomer < units_.size(); ++newcomer) {
            for (std::uint32_t bidder = newcomer; bidder != nobody;) {
                if (bids_left_-- == 0) return false;
                const Choice choice = choose(units_[bidder]);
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
