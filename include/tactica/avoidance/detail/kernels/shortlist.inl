// The candidates of a block of units with consecutive slots.
//
// Each has a *tag*: its place in a table of slots. Tags rise with slots, and are short enough for ranking to
// keep in the low bits of a gap. The slots beside the block are listed first, in the middle of the table.
// Once those are ranked, each unit knows how far off a better one can be, and only units that near the block
// are added.

namespace TACTICA_NAMESPACE::avoidance::detail::TACTICA_DETAIL_SET {

template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE Box box_around(const Vec<L>& points, L margin) noexcept {
    return {{detail::least_lane(points[0] - margin), detail::least_lane(points[1] - margin)},
            {-detail::least_lane(-points[0] - margin), -detail::least_lane(-points[1] - margin)}};
}

template <class L>
class Shortlist {
public:
    static constexpr std::uint32_t middle = (tag_bits + 1) / 2;

    explicit Shortlist(SlotRun beside) noexcept // NOLINT(*-member-init): only the counted slots are read
        : beside_(beside), end_(middle + beside.end - beside.begin) {
        slots_[0] = beside.begin;
        for (std::uint32_t i = 0; i < beside_count(); i += width)
            detail::compress_indices(&slots_[middle + i], beside.begin + i, all_lanes);
    }

    /// Adds at least the units of a level that are within some lane's `limit` of its position.
    void add(const Bodies& crowd, const Level& level, const Vec<L>& positions, L limit) noexcept {
        const Box outer = detail::box_around(positions, limit);
        if (!outer.overlaps(level.bounds)) return;
        const Area area{detail::box_around(positions, L(0)), outer, -detail::least_lane(-limit)};
        const auto add_run = [&](SlotRun run) {
            add(crowd, area, {run.begin, (std::min)(run.end, beside_.begin)}, before_, middle);
            add(crowd, area, {(std::max)(run.begin, beside_.end), run.end}, end_, 2 * middle);
        };
        crowd.grid.for_each_run(outer.low, outer.high, add_run, level.number);
    }

    /// If not, there are more than tags can tell apart.
    [[nodiscard]] bool is_complete() const noexcept { return is_complete_; }
    [[nodiscard]] std::uint32_t beside_count() const noexcept { return beside_.end - beside_.begin; }
    [[nodiscard]] std::uint32_t added_count() const noexcept {
        return before_ + end_ - middle - beside_count();
    }

    /// The tags of a few from the `first`, among either the slots beside the block or those that were added.
    template <bool AreBeside, std::size_t Count>
    TACTICA_DETAIL_INLINE void tags_from(std::uint32_t first,
                                         std::array<std::uint32_t, Count>& tags) const noexcept {
        const std::uint32_t leap = AreBeside ? middle : middle + beside_count() - before_;
        const bool are_after = AreBeside || first >= before_;
        for (std::uint32_t i = 0; i < tags.size(); ++i) tags[i] = first + i + (are_after ? leap : 0);
        if (are_after) return;
        for (std::uint32_t i = before_ - first; i < tags.size(); ++i) tags[i] += leap;
    }

    /// Tag 0 always has a valid slot.
    [[nodiscard]] std::uint32_t slot_of(std::uint32_t tag) const noexcept { return slots_[tag]; }

private:
    static constexpr std::uint32_t width = lane_count<L>;
    static constexpr unsigned all_lanes = (1U << width) - 1;

    /// The points within `reach` of the inner box that also lie in the outer.
    struct Area {
        Box inner;
        Box outer;
        float reach = 0;
    };

    TACTICA_DETAIL_INLINE void add(const Bodies& crowd, const Area& area, SlotRun run, std::uint32_t& end,
                                   std::uint32_t room) noexcept {
        if (run.begin >= run.end) return;
        const Vec<L> low = Vec<L>::broadcast(area.inner.low);
        const Vec<L> high = Vec<L>::broadcast(area.inner.high);
        const L bottom(area.outer.low.y);
        const L top(area.outer.high.y);
        const L reach_squared(area.reach * area.reach);
        const auto columns = crowd.positions.to_read();
        std::size_t tag = end;
        for (std::uint32_t first = run.begin; first < run.end; first += width) {
            if (tag + most_lanes > room) return void(is_complete_ = false);
            const Vec<L> at = Vec<L>::load(columns, first);
            const Vec<L> outside = at - Vec<L>{{detail::lesser(detail::greater(at[0], low[0]), high[0]),
                                                detail::lesser(detail::greater(at[1], low[1]), high[1])}};
            const LaneMask<L> is_near =
                detail::dot(outside, outside) <= reach_squared && at[1] >= bottom && at[1] <= top;
            const unsigned in_run = all_lanes >> (width - (std::min)(width, run.end - first));
            tag += detail::compress_indices(&slots_[tag], first, detail::mask_bits(is_near) & in_run);
        }
        end = static_cast<std::uint32_t>(tag);
        if (before_ == 0) slots_[0] = beside_.begin;
    }

    std::array<std::uint32_t, tag_bits + 1> slots_;
    SlotRun beside_;
    /// The tags in use are those below `before_`, and those from the middle to `end_`.
    std::uint32_t before_ = 0;
    std::uint32_t end_;
    bool is_complete_ = true;
};

} // namespace TACTICA_NAMESPACE::avoidance::detail::TACTICA_DETAIL_SET
