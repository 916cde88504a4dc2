// The half-planes that a unit's neighbours and walls leave it, and its choice among them.

#include <tactica/avoidance/detail/kernels/half_planes.inl>
#include <tactica/avoidance/detail/kernels/seeking.inl>

namespace TACTICA_NAMESPACE::avoidance::detail::TACTICA_DETAIL_SET {

/// All that limits a unit. Wall limits go in front of each list, filling the room there backwards.
template <class L>
struct Limits { // NOLINT(*-member-init): only the counted parts are read
    /// Stay clear until the horizon. Those of several neighbours may leave no velocity.
    std::array<HalfPlane<L>, most_wall_limits + most_neighbours> foresights;
    /// Do not walk into a neighbour during this tick. Standing still meets them all.
    std::array<HalfPlane<L>, most_wall_limits + most_neighbours> contacts;
    std::array<L, most_wall_limits + most_neighbours> urgencies;
    std::size_t walls = 0;
    std::size_t neighbours = 0;
    /// How many of the neighbours are near enough to have a contact.
    std::size_t touches = 0;

    TACTICA_DETAIL_INLINE void set_foresight(std::size_t neighbour, const HalfPlane<L>& plane,
                                             L weight) noexcept {
        detail::assign(foresights[most_wall_limits + neighbour], plane);
        urgencies[most_wall_limits + neighbour] = weight;
    }

    TACTICA_DETAIL_INLINE void add_contact(const HalfPlane<L>& plane) noexcept {
        detail::assign(contacts[most_wall_limits + touches++], plane);
    }

    void add_wall(const HalfPlane<L>& plane) noexcept {
        ++walls;
        urgencies[most_wall_limits - walls] = L(wall_urgency);
        foresights[most_wall_limits - walls] = contacts[most_wall_limits - walls] = plane;
    }

    /// Where there is no room to back away from a wall, a unit only comes no nearer.
    void waive_retreats() noexcept {
        for (std::size_t i = most_wall_limits - walls; i < most_wall_limits; ++i) {
            foresights[i].bound = contacts[i].bound = detail::lesser(contacts[i].bound, L(0));
        }
    }

    [[nodiscard]] std::span<const HalfPlane<L>> of_neighbours() const noexcept {
        return {foresights.data() + most_wall_limits, neighbours};
    }
};

/// The velocity nearest `wanted` that meets every limit. If there is none, foresight gives way, but walls and
/// contacts hold.
template <class L>
[[nodiscard]] Choice<L> choose_velocity(const Limits<L>& limits, const Vec<L>& wanted, L top_speed) noexcept {
    const std::size_t first = most_wall_limits - limits.walls;
    const std::size_t count = limits.walls + limits.neighbours;
    const std::span<const HalfPlane<L>> foresights(limits.foresights.data() + first, count);
    Choice<L> choice = detail::nearest_allowed(foresights, wanted, top_speed);
    if (!detail::all(choice.is_found)) {
        const Vec<L> start = choice.velocity * L(compromise_start);
        const Vec<L> eased = detail::compromise(foresights, limits.urgencies.data() + first, wanted, start);
        choice.velocity = detail::select(choice.is_found, choice.velocity, eased);
    }
    return detail::nearest_allowed<L>({limits.contacts.data() + first, limits.walls + limits.touches},
                                      choice.velocity, top_speed);
}

} // namespace TACTICA_NAMESPACE::avoidance::detail::TACTICA_DETAIL_SET
