// Turns the urges of some boids, one in each lane, and their surroundings into acceleration and velocity.

namespace TACTICA_NAMESPACE::boids::detail::TACTICA_DETAIL_SET {

template <class L, GlmVector Vec>
class Pilot {
public:
    using T = ScalarOf<Vec>;
    static constexpr int axes = dimensions<Vec>;
    using V = LaneVector<L, axes>;

    /// For boids of which only the motion is known, which is enough for the pushes of obstacles.
    TACTICA_DETAIL_INLINE Pilot(const V& position, const V& velocity, const Flight<Vec>& flight) noexcept
        : position_(position), velocity_(detail::bounded(velocity)), kind_(T(0)), speed_factor_(T(1)),
          settings_(&flight.settings), surroundings_(&flight.surroundings),
          has_unusable_(flight.has_unusable) {}

    /// For the roster's boids from `first` on.
    TACTICA_DETAIL_INLINE Pilot(const Flight<Vec>& flight, std::size_t first) noexcept
        : Pilot(V::load(flight.roster.positions, first), V::load(flight.roster.velocities, first), flight) {
        const Roster<Vec>& roster = flight.roster;
        first_ = first;
        if (roster.has_kinds) kind_ = detail::load<L>(&roster.kinds[first]);
        if (roster.has_speed_factors) speed_factor_ = detail::load<L>(&roster.speed_factors[first]);
    }

    [[nodiscard]] const V& position() const noexcept { return position_; }
    [[nodiscard]] const V& velocity() const noexcept { return velocity_; }

    /// Obstacles and bounds have first call on the top acceleration; all else shares what they leave.
    /// `summed` is the push of all but the planes, if that is already known.
    [[nodiscard]] TACTICA_DETAIL_INLINE V acceleration(V urge, const V* summed) const noexcept {
        const Surroundings<Vec>& around = *surroundings_;
        if (!around.goals.empty()) urge += chase();
        if (!around.predators.empty()) urge += flight();
        if (settings_->cruise_speed > 0) urge += cruise();
        V share = detail::shortened(urge, T(1));
        const BoundsShape shape = around.bounds.shape;
        if (summed != nullptr || !around.spheres.empty() || !around.planes.empty() ||
            shape == BoundsShape::box || shape == BoundsShape::sphere) {
            const V swerve = avoidance(summed);
            share = swerve +
                    share * detail::positive_part(L(T(1)) - detail::square_root(detail::dot(swerve, swerve)));
        }
        return share * L(T(settings_->top_acceleration));
    }

    /// `wanted`, a bounded velocity for after this step, held between the least and the top speed.
    [[nodiscard]] TACTICA_DETAIL_INLINE V within_speed_limits(const V& wanted) const noexcept {
        const L least = own(settings_->least_speed);
        const L top = own(settings_->top_speed);
        Polar<L, axes> motion = detail::polar(wanted);
        const auto is_slow = motion.length < least;
        const auto is_outside = is_slow || motion.length > top;
        if (detail::any(is_slow)) {
            const V change = wanted - velocity_;
            const L along = detail::dot(change, motion.unit);
            const V across = change - motion.unit * along;
            const auto is_stuck =
                is_slow && (!motion.has_direction() ||
                            (along < L(T(0)) && detail::dot(across, across) < along * along * T(1e-6)));
            if (detail::any(is_stuck))
                motion.unit = detail::select(is_stuck, way_out(motion, along), motion.unit);
        }
        const L speed = detail::lesser(detail::greater(motion.length, least), top);
        return detail::select(is_outside, motion.unit * speed, wanted);
    }

    /// The shortest way from a place to each boid, across the seam if there is one.
    [[nodiscard]] TACTICA_DETAIL_INLINE V offset_from(const Vec& place) const noexcept {
        const V offset = detail::bounded(position_ - V::broadcast(place));
        const Bounds<Vec>& bounds = surroundings_->bounds;
        if (bounds.shape != BoundsShape::wrap) return offset;
        const V period = V::broadcast(Vec(bounds.high - bounds.low));
        return V::generate([&](std::size_t axis) {
            const L laps = detail::clamped(offset[axis] / period[axis], T(-1e9), T(1e9));
            const L half = detail::select(laps < L(T(0)), L(T(-0.5)), L(T(0.5)));
            return offset[axis] - period[axis] * detail::truncated(laps + half);
        });
    }

    [[nodiscard]] TACTICA_DETAIL_INLINE Feeler<L, axes> feeler() const noexcept {
        return Feeler<L, axes>(velocity_, settings_->clearance, settings_->look_ahead,
                               settings_->top_acceleration);
    }

    [[nodiscard]] V push_from_bounds(const Feeler<L, axes>& feeler) const noexcept {
        const Bounds<Vec>& bounds = surroundings_->bounds;
        const T per_band = 1 / (T(settings_->clearance) + T(settings_->top_speed) * T(settings_->look_ahead));
        const auto push_from_face = [&](L height, const V& normal) {
            const L depth = detail::clamped(L(T(1)) - height * per_band, T(0), T(1));
            return feeler.push_from_plane(height, normal) + normal * (depth * T(band_share));
        };
        V push = V::zero();
        if (bounds.shape == BoundsShape::sphere) {
            const Polar<L, axes> out = detail::polar(offset_from(bounds.centre));
            push = push_from_face(L(bounds.radius) - out.length, -out.unit);
        } else if (bounds.shape == BoundsShape::box) {
            const V above = offset_from(bounds.low);
            const V below = -offset_from(bounds.high);
            for (std::size_t axis = 0; axis < axes; ++axis) {
                V normal = V::zero();
                normal[axis] = L(T(1));
                push += push_from_face(above[axis], normal) + push_from_face(below[axis], -normal);
            }
        }
        return detail::shortened(push, T(1)) * L(T(bounds_share));
    }

private:
    /// One of the flock's speeds, as it holds for each boid.
    [[nodiscard]] TACTICA_DETAIL_INLINE L own(float speed) const noexcept { return speed_factor_ * T(speed); }

    [[nodiscard]] TACTICA_DETAIL_INLINE L per_top_speed() const noexcept {
        return L(T(1)) / detail::greater(own(settings_->top_speed), L(T(least_setting)));
    }

    [[nodiscard]] V cruise() const noexcept {
        const Polar<L, axes> motion = detail::polar(velocity_);
        return motion.unit * ((own(settings_->cruise_speed) - motion.length) * per_top_speed() *
                              T(settings_->cruise_weight));
    }

    /// A boid that may not slow down and is pulled straight back turns aside. One at rest picks a heading.
    [[nodiscard]] V way_out(const Polar<L, axes>& motion, L braking) const noexcept {
        std::array<std::uint32_t, most_lanes> indices{};
        for (std::size_t lane = 0; lane < most_lanes; ++lane)
            indices[lane] = static_cast<std::uint32_t>(first_ + lane);
        const V turned = motion.unit * own(settings_->least_speed) - detail::sideways(motion.unit) * braking;
        return detail::select(motion.has_direction(), detail::polar(turned).unit,
                              detail::own_directions<L, axes>(indices));
    }

    template <class Item>
    [[nodiscard]] bool is_ignored(const Item& item) const noexcept {
        return has_unusable_ && !detail::is_usable(item);
    }

    [[nodiscard]] LaneMask<L> is_of(const std::optional<std::uint32_t>& kind) const noexcept {
        return kind ? kind_ == L(static_cast<T>(*kind)) : LaneMask<L>(true);
    }

    [[nodiscard]] V chase() const noexcept {
        V away = V::zero();
        L nearest(vast<T> * vast<T> * 16);
        L weight(T(0));
        for (const Goal<Vec>& goal : surroundings_->goals) {
            if (is_ignored(goal) || goal.weight == 0) continue;
            const V offset = offset_from(goal.position);
            const L squared = detail::dot(offset, offset);
            auto is_chosen = is_of(goal.kind) && squared < nearest;
            if (goal.radius) {
                const T radius = detail::lesser(T(*goal.radius), vast<T>);
                is_chosen = is_chosen && squared < L(radius * radius);
            }
            away = detail::select(is_chosen, offset, away);
            nearest = detail::select(is_chosen, squared, nearest);
            weight = detail::select(is_chosen, L(T(goal.weight)), weight);
        }
        return -(detail::polar(away).unit + velocity_ * per_top_speed()) * weight;
    }

    [[nodiscard]] V flight() const noexcept {
        V sum = V::zero();
        for (const Predator<Vec>& predator : surroundings_->predators) {
            if (is_ignored(predator) || predator.radius < least_setting) continue;
            const T radius = detail::lesser(T(predator.radius), vast<T>);
            const V offset = offset_from(predator.position);
            const auto is_afraid = is_of(predator.kind) && detail::dot(offset, offset) < L(radius * radius);
            if (!detail::any(is_afraid)) continue;
            const Polar<L, axes> away = detail::polar(offset);
            const V direction = detail::select(away.has_direction(), away.unit,
                                               detail::sideways(detail::polar(velocity_).unit));
            sum += detail::keep(is_afraid,
                                direction * ((L(radius) - away.length) * (T(predator.weight) / radius)));
        }
        return sum;
    }

    [[nodiscard]] V avoidance(const V* summed) const noexcept {
        const Feeler<L, axes> feeler = this->feeler();
        V push = summed != nullptr ? *summed : push_from_bounds(feeler);
        if (summed == nullptr) {
            for (const Sphere<Vec>& sphere : surroundings_->spheres) {
                if (!is_ignored(sphere)) push += feeler.push_from(sphere, offset_from(sphere.centre));
            }
        }
        for (const Plane<Vec>& plane : surroundings_->planes) {
            if (!is_ignored(plane)) push += feeler.push_from(plane, position_);
        }
        return feeler.swerve(push);
    }

    V position_;
    V velocity_;
    L kind_;
    L speed_factor_;
    const Settings* settings_;
    const Surroundings<Vec>* surroundings_;
    std::size_t first_ = 0;
    bool has_unusable_;
};

} // namespace TACTICA_NAMESPACE::boids::detail::TACTICA_DETAIL_SET
