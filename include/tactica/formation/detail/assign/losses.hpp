#pragma once

// When a member leaves, the one behind steps into its slot, and so on to the back, so that the vacancy ends
// up in the last line and nobody else moves. A gap in the front line with nobody behind it is closed from
// the outside. A ring has no back, and is laid out again.
//
// All who leave in one step are dealt with together. Each file is walked once from its first vacancy, and
// each survivor goes straight to the slot where it ends up, so the time does not grow with the number of the
// dead.

#include <tactica/formation/detail/assign/slot_assignment.hpp>
#include <tactica/formation/detail/assign/slot_index.hpp>
#include <tactica/formation/detail/assign/tuning.hpp>

#include <bitset>
#include <optional>

namespace TACTICA_NAMESPACE::formation::detail {

/// A flag for each member, by its index.
using MemberSet = std::bitset<most_members>;

/// Works out who ends up in which slot, while those that are gone still hold theirs.
class RankCloser {
public:
    RankCloser(SlotTable& table, const Layout& layout, const MemberSet& gone)
        : table_(table), members_(table.members()), gone_(gone), index_(members_, layout) {
        std::iota(holder_.begin(), holder_.begin() + std::ssize(members_), SlotNumber{0});
    }

    void close_files() {
        bool have_files_met = true;
        for (int sweep = 0; have_files_met && sweep < tuning::most_closing_sweeps; ++sweep) {
            have_files_met = false;
            MemberSet walked;
            for (const SlotNumber slot : index_.from_front()) {
                if (is_vacant(slot) && !walked[slot]) have_files_met |= close_file(slot, walked);
            }
        }
    }

    void close_front_line() {
        for (const float side : {1.0f, -1.0f}) close_toward_centre(front_line_from_centre(side));
    }

    /// Gives each member its slot, and those that are gone the vacant ones.
    void hand_out_slots() {
        for (std::size_t slot = 0; slot < members_.size(); ++slot) {
            while (holder_[slot] != slot) {
                const SlotNumber holder = holder_[slot];
                trade_slots(members_[slot], members_[holder]);
                std::swap(holder_[slot], holder_[holder]);
            }
        }
    }

    /// How many slots it has weighed as the next in a file.
    [[nodiscard]] std::size_t work() const noexcept { return work_; }

private:
    [[nodiscard]] bool is_vacant(SlotNumber slot) const noexcept { return gone_[holder_[slot]]; }

    /// Whether the member in the slot `from` may take the slot `to`.
    [[nodiscard]] bool may_move(SlotNumber from, SlotNumber to) const noexcept {
        const Member& member = members_[holder_[from]];
        const Member& before = members_[to];
        const bool suits =
            member.role == Role::any || member.role == Role::front || member.role == before.role;
        return suits && member.body.radius <= before.assigned.radius && !is_at_head(table_, member);
    }

    /// Of the slots behind that `is_open`, the nearest whose member may step up, or else the nearest vacant
    /// one.
    [[nodiscard]] std::optional<SlotNumber> next_in_file(SlotNumber slot, const auto& is_open) {
        std::optional<std::tuple<bool, float, SlotNumber>> best;
        index_.for_each_behind(slot, [&](SlotNumber other, float distance) {
            ++work_;
            if (!(is_vacant(other) || may_move(other, slot)) || !is_open(other)) return;
            const std::tuple found(is_vacant(other), distance, other);
            if (!best || found < *best) best = found;
        });
        return best ? std::optional(std::get<SlotNumber>(*best)) : std::nullopt;
    }

    /// Moves the member in `slots[from]` to the first slot from `first_open` on that it may take, if there is
    /// one before its own. Nobody will pass it, so `first_open` moves up to it.
    bool move_up(std::span<const SlotNumber> slots, std::size_t& first_open, std::size_t from) {
        while (first_open < from &&
               !(is_vacant(slots[first_open]) && may_move(slots[from], slots[first_open])))
            ++first_open;
        if (first_open == from) return false;
        std::swap(holder_[slots[first_open]], holder_[slots[from]]);
        return true;
    }

    /// Returns whether it ran into a file that was walked before.
    bool close_file(SlotNumber first, MemberSet& walked) {
        bool has_met_file = false;
        const auto is_open = [&](SlotNumber slot) {
            has_met_file = has_met_file || walked[slot];
            return !walked[slot];
        };
        std::size_t count = 0;
        std::size_t first_open = 0;
        for (std::optional<SlotNumber> slot = first; slot; slot = next_in_file(*slot, is_open)) {
            walked[*slot] = true;
            row_[count] = *slot;
            if (!is_vacant(*slot)) move_up(row_, first_open, count);
            ++count;
        }
        return has_met_file;
    }

    /// Passes one vacancy to the back of its file.
    void step_up(SlotNumber slot) {
        while (const auto next = next_in_file(slot, [&](SlotNumber other) { return !is_vacant(other); })) {
            std::swap(holder_[slot], holder_[*next]);
            slot = *next;
        }
    }

    /// `side` is 1 for the left half and -1 for the right. A slot in the very middle is in both.
    [[nodiscard]] std::span<const SlotNumber> front_line_from_centre(float side) {
        const std::span<const SlotNumber> slots = index_.from_front();
        std::size_t count = 0;
        for (const SlotNumber slot : slots) {
            const bool is_in_front = index_.lines_behind(slots[0], slot) < tuning::same_line;
            if (is_in_front && side * index_.side_of(slot) > -least_spacing / 4) row_[count++] = slot;
        }
        const std::span<SlotNumber> half = std::span(row_).first(count);
        std::sort(half.begin(), half.end(), [&](SlotNumber a, SlotNumber b) {
            return std::pair(side * index_.side_of(a), a) < std::pair(side * index_.side_of(b), b);
        });
        return half;
    }

    void close_toward_centre(std::span<const SlotNumber> half) {
        std::size_t first_open = 0;
        for (std::size_t i = 0; i < half.size(); ++i) {
            while (!is_vacant(half[i]) && move_up(half, first_open, i)) step_up(half[i]);
        }
    }

    const SlotTable& table_;
    std::span<Member> members_;
    const MemberSet& gone_;
    SlotIndex index_;
    /// The index of the member in each slot.
    SlotList holder_{};
    /// The file or the half line that is being closed.
    SlotList row_{};
    std::size_t work_ = 0;
};

inline void close_ranks(FormationData& formation, const MemberSet& gone) {
    const Layout& layout = formation.settings.layout;
    if (is_ring(layout)) formation.table.make_stale();
    if (formation.table.is_stale()) return;
    RankCloser closer(formation.table, layout, gone);
    closer.close_files();
    if (layout.shape != Shape::custom) closer.close_front_line();
    closer.hand_out_slots();
}

/// Moves those that are gone to the end of every `stride`th member from `first`. The others keep their order.
inline void move_gone_to_back(std::span<Member> members, MemberSet& gone, std::size_t first,
                              std::size_t stride) {
    std::size_t kept = first;
    for (std::size_t i = first; i < members.size(); i += stride) {
        if (gone[i]) continue;
        if (i != kept) {
            std::swap(members[kept], members[i]);
            gone[kept] = false;
            gone[i] = true;
        }
        kept += stride;
    }
}

/// Takes out the members that are flagged in `gone`, and closes the vacancies with theirs.
inline void take_out(FormationData& formation, MemberSet& gone) {
    SlotTable& table = formation.table;
    while (!table.vacancies().empty()) {
        const std::size_t index = table.restore_vacancy();
        gone[table.members().size() - 1] = gone[index];
        gone[index] = true;
    }
    close_ranks(formation, gone);
    const std::span<Member> members = table.members();
    // A queue is the order of the members, and there too only the file of one that is gone moves up.
    const std::size_t files = (std::min)(std::size_t{formation.queue.files()}, members.size());
    for (std::size_t file = 0; file < files; ++file) move_gone_to_back(members, gone, file, files);
    move_gone_to_back(members, gone, 0, 1);
    table.keep_first(members.size() - gone.count());
    if (table.members().empty()) return formation.progress.on(Event::emptied);
    table.set_extent(measure_extent(formation));
}

inline void close_vacancies(FormationData& formation) {
    if (formation.table.vacancies().empty()) return;
    MemberSet nobody;
    take_out(formation, nobody);
}

/// Ranks close at the next step, for all who have left by then.
inline void remove_member(FormationData& formation, std::uint64_t id) {
    formation.table.vacate(id);
    if (formation.members().empty()) close_vacancies(formation);
}

/// Removes each member that `is_gone`, closes ranks, and returns how many there were.
std::size_t remove_members(FormationData& formation, const auto& is_gone) {
    formation.table.reserve_vacancies(); // A copy has no room for them yet.
    const std::span<Member> members = formation.members();
    const auto first =
        static_cast<std::size_t>(std::find_if(members.begin(), members.end(), is_gone) - members.begin());
    if (first == members.size() && formation.table.vacancies().empty()) return 0;
    MemberSet gone;
    for (std::size_t i = first; i < members.size(); ++i) gone[i] = is_gone(members[i]);
    const std::size_t count = gone.count();
    take_out(formation, gone);
    return count;
}

} // namespace TACTICA_NAMESPACE::formation::detail
