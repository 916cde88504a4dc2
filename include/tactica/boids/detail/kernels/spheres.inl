// Many spheres, at a cost that follows what is near. Each sphere in turn asks the neighbour grid for the
// boids that could reach it, and adds its push to theirs. All others would get a push of zero, so the sums
// are, bit for bit, those of testing every boid against every sphere.

namespace TACTICA_NAMESPACE::boids::detail::TACTICA_DETAIL_SET {

/// The slots [begin, end), of which the first starts a group of lanes.
template <GlmVector Vec>
class SphereSweep {
public:
    SphereSweep(const Flight<Vec>& flight, std::size_t begin, std::size_t end) noexcept
        : flight_(&flight), begin_(begin), end_(end) {
        for (std::size_t first = begin; first < end; first += lane_count<L>) {
            const Pilot<L, Vec> pilot = pilot_at(first);
            (pilot.push_from_bounds(pilot.feeler()) + V::zero()).store(flight.pushes->sums, first);
        }
        if (!flight.surroundings.spheres.empty()) measure();
    }

    void add(const Sphere<Vec>& sphere) const noexcept {
        const double range = range_of(sphere);
        Point low = low_;
        Point high = high_;
        if (!narrow_to(sphere.centre, range, low, high)) return;
        // A group that two runs share is taken once.
        std::size_t next = begin_;
        const auto add_to_run = [&](std::size_t begin, std::size_t end) {
            next = (std::max)(next, begin / lane_count<L> * lane_count<L>);
            for (; next < (std::min)(end, end_); next += lane_count<L>)
                add_to_group(sphere, static_cast<T>(range), next);
        };
        if (end_ - begin_ <= slots_tested_outright) return add_to_run(begin_, end_);
        flight_->sorted.grid.for_each_run(low, high, [&](SlotRun run) { add_to_run(run.begin, run.end); });
    }

private:
    using T = ScalarOf<Vec>;
    using L = Lanes<T>;
    static constexpr int axes = dimensions<Vec>;
    using V = LaneVector<L, axes>;
    using Point = typename SortedFlock<axes>::Point;

    [[nodiscard]] const auto& positions() const noexcept {
        return flight_->pushes->exact_positions(flight_->sorted);
    }

    [[nodiscard]] const auto& velocities() const noexcept {
        if constexpr (Pushes<Vec>::is_double)
            return flight_->pushes->velocities;
        else
            return flight_->sorted.velocities;
    }

    [[nodiscard]] TACTICA_DETAIL_INLINE Pilot<L, Vec> pilot_at(std::size_t first) const noexcept {
        return Pilot<L, Vec>(V::load(positions(), first), V::load(velocities(), first), *flight_);
    }

    /// Finds the box around the boids, and their greatest speed.
    void measure() noexcept {
        low_ = Point((std::numeric_limits<float>::max)());
        high_ = -low_;
        T fastest_squared = 0;
        for (std::size_t slot = begin_; slot < end_; ++slot) {
            const auto velocity = detail::bounded(LaneVector<T, axes>::load(velocities(), slot));
            fastest_squared = detail::greater(fastest_squared, detail::dot(velocity, velocity));
            for (int axis = 0; axis < axes; ++axis) {
                const float coordinate = flight_->sorted.positions[static_cast<std::size_t>(axis)][slot];
                low_[axis] = detail::lesser(low_[axis], coordinate);
                high_[axis] = detail::greater(high_[axis], coordinate);
            }
        }
        fastest_ = detail::square_root(fastest_squared);
    }

    /// From how far the sphere can push any of the boids, with some to spare for rounding.
    [[nodiscard]] double range_of(const Sphere<Vec>& sphere) const noexcept {
        const Settings& settings = flight_->settings;
        const auto drift = detail::bounded(LaneVector<T, axes>::broadcast(sphere.velocity));
        const double speed = fastest_ + detail::square_root(detail::dot(drift, drift));
        const double reach =
            detail::reach_at<double>(speed, 0.5 / settings.top_acceleration, settings.look_ahead);
        return detail::lesser((reach + sphere.radius + settings.clearance) * 1.001, 4.0 * vast<T>);
    }

    /// Cuts the box down to what lies within `range` of `centre`, and says whether anything is left.
    [[nodiscard]] bool narrow_to(const Vec& centre, double range, Point& low, Point& high) const noexcept {
        const SortedFlock<axes>& sorted = flight_->sorted;
        if (range >= vast<T>) return true;
        for (int axis = 0; axis < axes; ++axis) {
            const double middle = sorted.in_grid(centre[axis], axis);
            const double half = range + detail::absolute(middle) * 0x1p-22;
            if (sorted.wraps) {
                const double rounding =
                    (detail::absolute(sorted.wrap_low[axis]) + sorted.period[axis]) * 0x1p-20;
                if (middle - half - rounding < sorted.wrap_low[axis] ||
                    middle + half + rounding > sorted.wrap_high[axis])
                    continue;
            }
            if (middle - half > high[axis] || middle + half < low[axis]) return false;
            low[axis] = static_cast<float>(detail::greater<double>(low[axis], middle - half));
            high[axis] = static_cast<float>(detail::lesser<double>(high[axis], middle + half));
        }
        return true;
    }

    TACTICA_DETAIL_INLINE void add_to_group(const Sphere<Vec>& sphere, T range,
                                            std::size_t first) const noexcept {
        const Pilot<L, Vec> pilot = pilot_at(first);
        const V offset = pilot.offset_from(sphere.centre);
        if (!detail::any(detail::dot(offset, offset) < L(range * range))) return;
        auto& sums = flight_->pushes->sums;
        (V::load(sums, first) + pilot.feeler().push_from(sphere, offset)).store(sums, first);
    }

    const Flight<Vec>* flight_;
    std::size_t begin_;
    std::size_t end_;
    Point low_ = Point(0);
    Point high_ = Point(0);
    T fastest_ = 0;
};

/// Writes the pushes of the bounds and the spheres on the slots [begin, end).
template <GlmVector Vec>
void sweep_spheres(const Flight<Vec>& flight, std::size_t begin, std::size_t end) noexcept {
    const SphereSweep<Vec> sweep(flight, begin, end);
    for (const Sphere<Vec>& sphere : flight.surroundings.spheres) {
        if (!flight.has_unusable || detail::is_usable(sphere)) sweep.add(sphere);
    }
}

} // namespace TACTICA_NAMESPACE::boids::detail::TACTICA_DETAIL_SET
