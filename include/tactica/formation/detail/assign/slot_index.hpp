#pragma once

// Finds the slots just behind a slot without looking at all of them. The slots are sorted into bands half a
// line deep, from the front, and within a band from right to left, so that each band takes one binary search.

#include <tactica/formation/detail/assign/shapes.hpp>
#include <tactica/formation/detail/member.hpp>

#include <array>
#include <cmath>
#include <limits>

namespace TACTICA_NAMESPACE::formation::detail {

/// A slot, by the index of the member that held it. Lists of them are small enough for the stack, since
/// they are also needed between steps, when there is no scratch memory.
using SlotNumber = std::uint16_t;
using SlotList = std::array<SlotNumber, most_members>;
static_assert(most_members - 1 <= (std::numeric_limits<SlotNumber>::max)());

/// It holds while no member's slot changes. There must be a member or more.
class SlotIndex {
public:
    SlotIndex(std::span<const Member> members, const Layout& layout) : members_(members), layout_(layout) {
        float least = size_limit;
        for (const Member& member : members) {
            least = (std::min)(least, member.assigned.radius);
            largest_ = (std::max)(largest_, member.assigned.radius);
        }
        if (layout.shape != Shape::custom)
            slope_ = layout.stagger / gap_between(least, least, layout.spacing);
        band_depth_ = tuning::same_line * gap_between(least, least, layout.line_spacing);
        const std::span<SlotNumber> order = std::span(order_).first(members.size());
        std::iota(order.begin(), order.end(), SlotNumber{0});
        std::sort(order.begin(), order.end(), [&](SlotNumber a, SlotNumber b) {
            return std::pair(key_of(a), a) < std::pair(key_of(b), b);
        });
    }

    /// A slot comes after any that it is behind.
    [[nodiscard]] std::span<const SlotNumber> from_front() const noexcept {
        return std::span(order_).first(members_.size());
    }

    /// Metres to the left of the middle file.
    [[nodiscard]] float side_of(SlotNumber slot) const noexcept {
        return offset_of(slot).y + layout_.leader_offset.y;
    }

    /// How many lines `other` is behind `slot`. The lines of a wedge are bent.
    [[nodiscard]] float lines_behind(SlotNumber slot, SlotNumber other) const noexcept {
        return (depth_of(other) - depth_of(slot)) /
               gap_between(radius_of(slot), radius_of(other), layout_.line_spacing);
    }

    /// Calls `visit(other, distance)` for each slot of the next line that is in the file of `slot`. The
    /// distance is in lines plus files.
    void for_each_behind(SlotNumber slot, const auto& visit) const {
        const float y = offset_of(slot).y;
        const float widest = tuning::same_file * gap_between(radius_of(slot), largest_, layout_.spacing);
        const float deepest =
            tuning::neighbour_lines * gap_between(radius_of(slot), largest_, layout_.line_spacing);
        const float last_band = band_at(depth_of(slot) + deepest);
        std::span<const SlotNumber> rest = from_front();
        for (float band = key_of(slot).first;;) {
            drop_while(rest, [&](Key key) { return key.first <= band; });
            if (rest.empty() || key_of(rest[0]).first > last_band) return;
            band = key_of(rest[0]).first;
            drop_while(rest, [&](Key key) { return key < Key(band, y - widest); });
            for (; !rest.empty() && key_of(rest[0]) <= Key(band, y + widest); rest = rest.subspan(1)) {
                const SlotNumber other = rest[0];
                const float back = lines_behind(slot, other);
                const float across = std::abs(offset_of(other).y - y) /
                                     gap_between(radius_of(slot), radius_of(other), layout_.spacing);
                if (back > tuning::same_line && back <= tuning::neighbour_lines && across < tuning::same_file)
                    visit(other, back + across);
            }
        }
    }

private:
    /// The band, and the place across it.
    using Key = std::pair<float, float>;

    [[nodiscard]] glm::vec2 offset_of(SlotNumber slot) const noexcept {
        return members_[slot].assigned.slot.offset;
    }
    [[nodiscard]] float radius_of(SlotNumber slot) const noexcept { return members_[slot].assigned.radius; }
    [[nodiscard]] float depth_of(SlotNumber slot) const noexcept {
        return -offset_of(slot).x - slope_ * std::abs(side_of(slot));
    }
    [[nodiscard]] float band_at(float depth) const noexcept { return std::floor(depth / band_depth_); }
    [[nodiscard]] Key key_of(SlotNumber slot) const noexcept {
        return {band_at(depth_of(slot)), offset_of(slot).y};
    }

    void drop_while(std::span<const SlotNumber>& slots, const auto& holds) const {
        const auto end = std::partition_point(slots.begin(), slots.end(),
                                              [&](SlotNumber slot) { return holds(key_of(slot)); });
        slots = slots.subspan(static_cast<std::size_t>(end - slots.begin()));
    }

    std::span<const Member> members_;
    const Layout& layout_;
    float largest_ = 0;
    float slope_ = 0;
    float band_depth_ = 1;
    SlotList order_{};
};

} // namespace TACTICA_NAMESPACE::formation::detail
