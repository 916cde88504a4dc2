#pragma once

#include <tactica/core/detail/archive/fields.hpp>
#include <tactica/core/detail/columns/id_map.hpp>
#include <tactica/formation/detail/member.hpp>
#include <tactica/formation/detail/tuning.hpp>

#include <optional>

namespace TACTICA_NAMESPACE::formation::detail {

/// The box around the slots, in the formation's frame, and the sizes that follow from them.
struct Extent {
    float front = 0;
    float back = 0;
    float left = 0;
    float right = 0;
    /// The ground that one unit takes, with its elbow room. All tolerances scale with it.
    float unit_width = 1;
    /// How near files may be squeezed, and the share of its width that the layout then has.
    float tight_width = 1;
    float squeeze = 1;

    [[nodiscard]] float width() const noexcept { return left - right; }
    [[nodiscard]] float depth() const noexcept { return front - back; }
    /// How far the front is ahead of the leader, who may stand outside the box.
    [[nodiscard]] float ahead() const noexcept { return (std::max)(front, 0.0f); }
    [[nodiscard]] float depth_with_leader() const noexcept { return ahead() - (std::min)(back, 0.0f); }
    /// From the leader to the further side.
    [[nodiscard]] float half_width() const noexcept { return (std::max)({left, -right, unit_width}); }
    [[nodiscard]] float turn_radius() const noexcept { return tuning::turn_radius * half_width(); }
    /// How far to each side of the corridor the ground is measured.
    [[nodiscard]] float side_range() const noexcept {
        return (std::max)({width(), left, -right}) + unit_width;
    }
    /// How far ahead it looks for gaps and for others.
    [[nodiscard]] float sight() const noexcept {
        return tuning::least_sight * unit_width + width() + depth_with_leader();
    }
};

/// The members, each with its slot, and who stands in the leader's place. A change that calls for new slots
/// only makes the table stale; the next step then hands them out (slot_assignment.hpp).
class SlotTable {
public:
    void reserve(std::size_t count) {
        members_.reserve(count);
        indices_.reserve(count);
    }

    [[nodiscard]] std::span<Member> members() noexcept { return members_; }
    [[nodiscard]] std::span<const Member> members() const noexcept { return members_; }
    /// Or `IdMap::absent`.
    [[nodiscard]] std::uint32_t index_of(std::uint64_t id) const noexcept { return indices_.find(id); }
    [[nodiscard]] bool contains(std::uint64_t id) const noexcept { return index_of(id) != IdMap::absent; }

    void add(const Member& member) {
        members_.push_back(member);
        if (indices_.is_full()) return reindex(); // In the memory that was reserved.
        indices_.insert(member.id, static_cast<std::uint32_t>(members_.size() - 1));
    }

    /// Removes each member that `is_gone`, last first, and passes it to `on_removed`. In a queue `files`
    /// wide, only its own file moves up. Returns how many there were.
    std::size_t remove_where(const auto& is_gone, std::size_t files, const auto& on_removed) {
        const std::size_t count = members_.size();
        for (std::size_t index = count; index-- > 0;) {
            if (is_gone(members_[index])) on_removed(take_out(index, files));
        }
        if (members_.size() != count) reindex();
        return count - members_.size();
    }

    /// Moves member i to `new_index[i]`. `copy` is scratch.
    void reorder(std::span<const std::uint32_t> new_index, StdVector<Member>& copy) {
        copy.assign(members_.begin(), members_.end());
        for (std::size_t i = 0; i < copy.size(); ++i) members_[new_index[i]] = copy[i];
        reindex();
    }

    [[nodiscard]] std::optional<std::uint64_t> figurehead() const noexcept { return figurehead_; }
    [[nodiscard]] std::optional<std::uint64_t> leading_unit() const noexcept { return leading_unit_; }
    /// The member in the leader's place.
    [[nodiscard]] std::optional<std::uint64_t> head() const noexcept {
        return leading_unit_ ? leading_unit_ : figurehead_;
    }
    void set_figurehead(std::optional<std::uint64_t> id) noexcept { figurehead_ = id; }
    void set_leading_unit(std::optional<std::uint64_t> id) noexcept { leading_unit_ = id; }

    [[nodiscard]] const Extent& extent() const noexcept { return extent_; }
    void set_extent(const Extent& extent) noexcept { extent_ = extent; }

    [[nodiscard]] bool is_stale() const noexcept { return is_stale_; }
    void make_stale() noexcept { is_stale_ = true; }
    void make_fresh() noexcept { is_stale_ = false; }

private:
    friend struct tactica::detail::Fields<SlotTable>;

    Member take_out(std::size_t index, std::size_t files) {
        const Member gone = members_[index];
        for (; files != 0 && files < members_.size() - index; index += files) {
            members_[index] = members_[index + files];
        }
        members_.erase(members_.begin() + static_cast<std::ptrdiff_t>(index));
        if (leading_unit_ == gone.id) leading_unit_.reset();
        if (figurehead_ == gone.id) figurehead_.reset();
        return gone;
    }

    void reindex() {
        indices_.reset(members_.size());
        for (std::uint32_t i = 0; i < members_.size(); ++i) indices_.insert(members_[i].id, i);
    }

    StdVector<Member> members_;
    IdMap indices_;
    std::optional<std::uint64_t> figurehead_;
    std::optional<std::uint64_t> leading_unit_;
    Extent extent_;
    bool is_stale_ = false;
};

} // namespace TACTICA_NAMESPACE::formation::detail
