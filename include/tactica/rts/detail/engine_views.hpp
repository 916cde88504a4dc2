#pragma once

// One pass over the engine's structs to read, and one to write.

#include <tactica/core/detail/columns/screen.hpp>
#include <tactica/rts/detail/roster.hpp>
#include <tactica/rts/detail/teleports.hpp>
#include <tactica/rts/detail/tick.hpp>

#include <array>

namespace TACTICA_NAMESPACE::rts::detail {

/// From the highest index down, so that the unit that fills a gap has been dealt with.
inline void remove_missing(Tick& tick) {
    Rows& rows = tick.scratch.rows;
    for (std::uint32_t unit = tick.state.size(); rows.units().size() < tick.state.size();) {
        if (rows.row_of(--unit) != none) continue;
        remove_unit(tick.state, unit);
        rows.note_removal(unit);
        ++tick.report.removed;
    }
}

/// Some rows of the engine's views, screened.
struct ReadPass { // NOLINT(*-member-init): only the rows that were read are used
    using Numbers = std::array<float, rows_per_pass>;

    Numbers xs, ys, velocity_xs, velocity_ys, healths, incoming_damages;
    std::array<std::uint32_t, rows_per_pass> seen_by;
    std::array<std::uint8_t, rows_per_pass> skipped;

    ReadPass() noexcept { // NOLINT(*-member-init): likewise
        healths.fill(1);
        incoming_damages.fill(0);
        seen_by.fill(Body().seen_by);
    }

    void read(const Units& units, std::size_t first, std::size_t count) {
        constexpr FieldLimits amount_limits{0, combat::detail::largest_number};
        const auto read_amounts = [&](const View<const float>& from, Numbers& to) {
            if (!from.is_given()) return;
            detail::gather(from, first, count, {to.data()});
            screen(to.data(), count, amount_limits, skipped.data());
        };
        skipped.fill(0);
        detail::gather(units.positions, first, count, {xs.data(), ys.data()});
        detail::gather(units.velocities, first, count, {velocity_xs.data(), velocity_ys.data()});
        for (Numbers* axis : {&xs, &ys}) screen(axis->data(), count, coordinate_limits, skipped.data());
        for (Numbers* axis : {&velocity_xs, &velocity_ys})
            screen(axis->data(), count, velocity_limits, skipped.data());
        read_amounts(units.healths, healths);
        read_amounts(units.incoming_damages, incoming_damages);
        if (units.seen_by.is_given()) detail::gather(units.seen_by, first, count, {seen_by.data()});
    }
};

inline void read_units(Tick& tick, const Units& units) {
    const std::span<const std::uint32_t> unit_in = tick.scratch.rows.units();
    Body* const bodies = tick.state.bodies.data();
    StdVector<std::uint32_t>& fallen = tick.scratch.fallen;
    StdVector<std::uint32_t>& teleported = tick.scratch.teleported;
    fallen.clear();
    teleported.clear();
    const float least = least_teleport(tick);
    tick.scratch.skipped.resize(unit_in.size());
    ReadPass pass;
    for_each_pass(unit_in.size(), [&](std::size_t first, std::size_t count) {
        pass.read(units, first, count);
        const Lookahead next_pass(units.positions, first + count, count);
        for (std::size_t i = 0; i < count; ++i) {
            next_pass.fetch(i);
            detail::prefetch(bodies + unit_in[(std::min)(first + i + prefetch_distance, unit_in.size() - 1)]);
            Body& body = bodies[unit_in[first + i]];
            body.is_skipped =
                pass.skipped[i] != 0 || greater(std::abs(pass.xs[i]), std::abs(pass.ys[i])) > world_limit;
            if (body.is_skipped) [[unlikely]] {
                pass.skipped[i] = 1;
                ++tick.report.skipped;
                continue;
            }
            // A dead unit that is moved is laid down anew, so that it would rise where it is.
            if (pass.healths[i] <= 0 || body.is_dead()) [[unlikely]]
                fallen.push_back(unit_in[first + i]);
            const float moved =
                greater(std::abs(pass.xs[i] - body.position.x), std::abs(pass.ys[i] - body.position.y));
            if (moved > least && moved > longest_move(tick, tick.state.kinds[body.kind])) [[unlikely]]
                teleported.push_back(unit_in[first + i]);
            body.position = {pass.xs[i], pass.ys[i]};
            body.velocity = {pass.velocity_xs[i], pass.velocity_ys[i]};
            body.health = pass.healths[i];
            body.incoming_damage = pass.incoming_damages[i];
            body.seen_by = pass.seen_by[i];
        }
        std::copy_n(pass.skipped.data(), count, tick.scratch.skipped.data() + first);
    });
    // The order in which members leave shows in a formation, so it must not be the engine's.
    std::sort(fallen.begin(), fallen.end());
    for (const std::uint32_t unit : fallen) lay_down(tick.state, unit);
    restart_teleported(tick.state, teleported);
}

inline void write_units(const Tick& tick, const Units& units) {
    const std::span<const std::uint32_t> unit_in = tick.scratch.rows.units();
    const Motion* const motions = tick.state.motions.data();
    std::array<std::array<float, rows_per_pass>, 4> pass; // NOLINT(*-member-init): filled below
    for_each_pass(unit_in.size(), [&](std::size_t first, std::size_t count) {
        const Lookahead next_pass(units.velocities, first + count, count);
        for (std::size_t i = 0; i < count; ++i) {
            next_pass.fetch(i);
            detail::prefetch(motions +
                             unit_in[(std::min)(first + i + prefetch_distance, unit_in.size() - 1)]);
            const Motion& motion = motions[unit_in[first + i]];
            pass[0][i] = motion.velocity.x;
            pass[1][i] = motion.velocity.y;
            pass[2][i] = motion.facing.x;
            pass[3][i] = motion.facing.y;
        }
        const std::uint8_t* const skipped = tick.report.skipped > 0 ? &tick.scratch.skipped[first] : nullptr;
        detail::scatter(units.velocities, first, count, {pass[0].data(), pass[1].data()}, skipped);
        if (units.facings.is_given())
            detail::scatter(units.facings, first, count, {pass[2].data(), pass[3].data()}, skipped);
    });
}

} // namespace TACTICA_NAMESPACE::rts::detail
