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

/// What is kept of a member that was removed, until the next step closes ranks (losses.hpp).
struct Vacancy {
    std::uint64_t id = 0;
    /// Where it was among the members.
    std::uint32_t index = 0;
    Role role = Role::any;
    Assignment assigned{};
};

/// The members, each with its slot, and who stands in the leader's place. A change that calls for new slots
/// only makes the table stale; the next step then hands them out (slot_assignment.hpp).
class SlotTable {
public:
    void reserve(std::size_t count) {
        members_.reserve(count);
        indices_.reserve(count);
        reserve_vacancies();
    }

    [[nodiscard]] std::size_t capacity() const noexcept { return members_.capacity(); }
    void reserve_vacancies() { vacancies_.reserve(members_.capacity()); }

    [[nodiscard]] std::span<Member> members() noexcept { return members_; }
    [[nodiscard]] std::span<const Member> members() const noexcept { return members_; }
    /// Or `IdMap::absent`.
    [[nodiscard]] std::uint32_t index_of(std::uint64_t id) const noexcept {
        const std::uint32_t index = indices_.find(id); // It still has the ids of the vacancies.
        return index < members_.size() && members_[index].id == id ? index : IdMap::absent;
    }
    [[nodiscard]] bool contains(std::uint64_t id) const noexcept { return index_of(id) != IdMap::absent; }

    /// There must be no vacancies.
    void add(const Member& member) {
        members_.push_back(member);
        reserve_vacancies();
        if (indices_.is_full()) return reindex(); // In the memory that was reserved.
        indices_.insert(member.id, static_cast<std::uint32_t>(members_.size() - 1));
    }

    [[nodiscard]] std::span<const Vacancy> vacancies() const noexcept { return vacancies_; }

    /// Takes a member out in constant time. The last one takes its index.
    void vacate(std::uint64_t id) {
        const std::uint32_t index = index_of(id);
        vacancies_.push_back({id, index, members_[index].role, members_[index].assigned});
        members_[index] = members_.back();
        indices_.move(members_[index].id, index);
        members_.pop_back();
        unseat(id);
    }

    /// Undoes the latest `vacate`, until `keep_first` drops that member again. Returns its index, and whoever
    /// had that is the last once more.
    std::size_t restore_vacancy() {
        const Vacancy& last = vacancies_.back();
        const std::size_t index = (std::min)(std::size_t{last.index}, members_.size());
        members_.push_back({.id = last.id, .role = last.role, .assigned = last.assigned});
        std::swap(members_[index], members_.back());
        vacancies_.pop_back();
        return index;
    }

    void keep_first(std::size_t count) {
        for (; members_.size() > count; members_.pop_back()) unseat(members_.back().id);
        reindex();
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

    void unseat(std::uint64_t id) noexcept {
        if (leading_unit_ == id) leading_unit_.reset();
        if (figurehead_ == id) figurehead_.reset();
    }

    void reindex() {
        indices_.reset(members_.size());
        for (std::uint32_t i = 0; i < members_.size(); ++i) indices_.insert(members_[i].id, i);
    }

    StdVector<Member> members_;
    StdVector<Vacancy> vacancies_;
    IdMap indices_;
    std::optional<std::uint64_t> figurehead_;
    std::optional<std::uint64_t> leading_unit_;
    Extent extent_;
    bool is_stale_ = false;
};

} // namespace TACTICA_NAMESPACE::formation::detail
