#pragma once

#include <tactica/core/detail/columns/gather.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/formation/detail/memory.hpp>
#include <tactica/formation/units.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// One step's copy of the engine's units: gathered once, shared by all formations, written back once.
class Muster {
public:
    void reserve(const Capacity& capacity) {
        const std::size_t members = (std::min)(capacity.members, most_members);
        reserve_units((std::min)((std::max)(capacity.units, members), most_units));
        reserved_.members = (std::max)(reserved_.members, members);
        reserved_.corners = (std::max)(reserved_.corners, (std::min)(capacity.corners, most_corners));
        scratch_.reserve(reserved_.members, reserved_.corners);
    }

    [[nodiscard]] Result<> gather(const Units& units, float dt) {
        const std::size_t count = units.ids.size();
        const Result<> valid = Validation()
                                   .counts("ids", units.ids, most_units)
                                   .length("positions", units.positions, count)
                                   .length_if_given("radii", units.radii, count)
                                   .length("speeds", units.speeds, count)
                                   .length("wanted_velocities", units.wanted_velocities, count)
                                   .length_if_given("facings", units.facings, count)
                                   .that(units.ids.is_given(), "ids must be given")
                                   .at_least("dt", dt, 0)
                                   .result();
        if (!valid) return valid;
        reserve_units(count);
        ids_.resize(count);
        radii_.assign(count, 0);
        speeds_.resize(count);
        detail::gather(units.ids, 0, count, {ids_.data()});
        if (units.radii.is_given()) detail::gather(units.radii, 0, count, {radii_.data()});
        detail::gather(units.speeds, 0, count, {speeds_.data()});
        detail::gather(units.positions, count, positions_);
        velocities_.assign(count, glm::vec2(0));
        facings_.resize(count);
        is_untouched_.assign(count, 1);
        has_table_ = false;
        report_ = {};
        dt_ = dt < shortest_tick ? 0 : (std::min)(dt, longest_tick);
        slowdown_ = dt > longest_tick ? longest_tick / dt : 1;
        return {};
    }

    void step(Company& company, TrackRoom& track_room, const Terrain& terrain) {
        if (company.members.size() > reserved_.members) {
            reserved_.members = company.members.size();
            scratch_.reserve(reserved_.members, reserved_.corners);
        }
        reserve_route(company, reserved_.corners);
        find_members(company);
        float slowest = 0;
        bool is_anyone_present = false;
        for (Member& member : company.members) {
            read(member);
            if (!member.is_present) continue;
            is_anyone_present = true;
            if (member.speed > 0 && (slowest == 0 || member.speed < slowest)) slowest = member.speed;
            if (member.radius > member.slot_radius) company.needs_dressing = true;
        }
        if (company.members.empty()) company.state = State::arrived;
        if (!is_anyone_present) return;
        const Settings& settings = company.settings;
        const Tick tick{
            company,     scratch_, terrain, dt_, slowest * settings.speed_share, slowest * settings.catch_up,
            velocities_, facings_};
        advance(tick);
        track_room.fit(tick);
    }

    Report write_back(const Units& units) {
        if (slowdown_ < 1) {
            for (glm::vec2& velocity : velocities_) velocity *= slowdown_;
        }
        write(velocities_, units.wanted_velocities);
        if (units.facings.is_given()) write(facings_, units.facings);
        return report_;
    }

private:
    static constexpr std::size_t most_units = 1 << 24;

    void reserve_units(std::size_t count) {
        if (count <= reserved_.units) return;
        ids_.reserve(count);
        for (auto* column : {&radii_, &speeds_}) column->reserve(count);
        for (auto* column : {&positions_, &velocities_, &facings_}) column->reserve(count);
        is_untouched_.reserve(count);
        table_.reserve(count);
        reserved_.units = count;
    }

    /// Most members are where they were last tick. The table is built only when one is not.
    void find_members(Company& company) {
        for (std::size_t i = company.members.size(); i-- > 0;) {
            Member& member = company.members[i];
            if (member.index < ids_.size() && ids_[member.index] == member.id) continue;
            if (!std::exchange(has_table_, true)) {
                table_.reset(ids_.size());
                for (std::uint32_t unit = 0; unit < ids_.size(); ++unit) table_(ids_[unit], ids_) = unit;
            }
            member.index = table_(member.id, ids_);
            if (member.index != IndexTable::absent) continue;
            remove_member(company, i);
            ++report_.lost;
        }
    }

    void read(Member& member) {
        const std::uint32_t index = member.index;
        member.is_present = is_within(positions_[index], world_limit) && detail::is_finite(radii_[index]) &&
                            detail::is_finite(speeds_[index]);
        if (!member.is_present) {
            ++report_.skipped;
            return;
        }
        member.position = positions_[index];
        member.radius = clamped(radii_[index], 0, size_limit);
        member.speed = clamped(speeds_[index], 0, size_limit);
        is_untouched_[index] = 0;
    }

    void write(const StdVector<glm::vec2>& values, const View<glm::vec2>& to) const {
        constexpr std::size_t block = 128;
        std::array<float, block> xs{};
        std::array<float, block> ys{};
        for (std::size_t first = 0; first < values.size(); first += block) {
            const std::size_t count = (std::min)(block, values.size() - first);
            for (std::size_t i = 0; i < count; ++i) {
                xs[i] = values[first + i].x;
                ys[i] = values[first + i].y;
            }
            scatter(to, first, count, {xs.data(), ys.data()}, &is_untouched_[first]);
        }
    }

    StdVector<std::uint64_t> ids_;
    StdVector<float> radii_, speeds_;
    StdVector<glm::vec2> positions_, velocities_, facings_;
    StdVector<std::uint8_t> is_untouched_;
    IndexTable table_;
    bool has_table_ = false;
    Scratch scratch_;
    Capacity reserved_{.members = 0};
    Report report_;
    float dt_ = 0;
    float slowdown_ = 1;
};

} // namespace TACTICA_NAMESPACE::formation::detail
