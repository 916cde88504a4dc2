#pragma once

// A long random game, held to what must always be true. It goes in rounds: the players act for a while, and
// then give no orders until everything is at rest. A twin plays along, but is saved and loaded at random
// ticks, runs its tasks in another order, and has its array shuffled.

#include "tests/rts/random_game.hpp"

#include <tactica/rts/detail/invariants.hpp>

#include <map>
#include <numeric>
#include <string>

namespace playing {

class Soak {
public:
    /// In seconds: how long a unit may take to leave a building that was put on it, how long the last orders
    /// and fights may take, and how long all must stand still to be at rest.
    static constexpr double time_to_get_out = 10;
    static constexpr double time_to_settle = 300;
    static constexpr double time_at_rest = 3;

    RandomGame original;
    RandomGame twin;
    /// What went wrong, in order.
    std::vector<std::string> faults;
    double seconds = 0;
    double longest_settling = 0;
    std::size_t reloads = 0;
    std::size_t shots = 0;
    std::size_t events = 0;
    std::size_t built_on = 0;

    Soak(std::uint64_t seed, std::size_t unit_count)
        : original(seed, unit_count), twin(original), random_(~seed) {}

    void play_round(double seconds_of_orders) {
        for (const double end = seconds + seconds_of_orders; seconds < end;) {
            twin.act();
            const bool has_acted = original.act();
            if (original.just_built) excuse_those_in(*original.just_built);
            tick(has_acted);
        }
        const double start = seconds;
        const Unit* mover = nullptr;
        for (double last_moved = seconds, last_stopped = 0; seconds < last_moved + time_at_rest;) {
            if (mover != nullptr && seconds > start + time_to_settle)
                return note("never comes to rest", *mover);
            const bool stops_patrols = seconds >= last_stopped + 1;
            if (stops_patrols) {
                for (RandomGame* each : {&original, &twin}) each->stop_patrols();
                last_stopped = seconds;
            }
            tick(stops_patrols);
            mover = find_mover();
            if (mover != nullptr) last_moved = seconds;
        }
        longest_settling = std::max(longest_settling, seconds - start - time_at_rest);
    }

private:
    void tick(bool has_acted) {
        if (random_.chance(has_acted ? 0.03f : 0.003f)) reload_twin();
        if (random_.chance(0.05f)) random_.shuffle(twin.game.units);
        const auto shuffled = [&](std::size_t count, const tactica::Task& task) {
            std::vector<std::size_t> order(count);
            std::iota(order.begin(), order.end(), std::size_t{0});
            random_.shuffle(order);
            for (const std::size_t index : order) task(index);
        };
        for (RandomGame* each : {&original, &twin}) each->prepare();
        original.game.tick();
        twin.game.tick(shuffled);
        seconds += static_cast<double>(original.game.dt);
        shots += original.game.world.shots().size();
        events += original.game.world.events().size();
        compare_twin();
        watch_ground();
        if (random_.chance(0.1f)) validate();
    }

    void note(const std::string& fault) {
        faults.push_back("at " + std::to_string(seconds) + " s, " + fault);
    }

    void note(const std::string& fault, const Unit& unit) {
        const rts::UnitInfo info = sure(original.game.world.inspect(unit.id));
        note(std::string(info.group ? "member " : "loose unit ") + std::to_string(unit.id) + " of kind " +
             std::to_string(static_cast<int>(unit.kind)) + " with order " +
             std::to_string(info.order.index()) + ", " + name_of(info.activity) + " at (" +
             std::to_string(unit.position.x) + ", " + std::to_string(unit.position.y) + "), " + fault);
    }

    void validate() {
        const auto valid = rts::detail::validate(rts::detail::WorldAccess::state(original.game.world));
        if (!valid && was_valid_) note(valid.error().message);
        was_valid_ = valid.has_value();
    }

    void reload_twin() {
        validate();
        twin.game.world.save(bytes_);
        twin.game.world = sure(rts::World::load(bytes_));
        if (++reloads % 16 != 0) return;
        twin.game.map->save(bytes_);
        twin.game.map = sure(navigation::Map::load(bytes_));
    }

    /// After a fault it starts afresh, so that each is counted once.
    void compare_twin() {
        const rts::World& a = original.game.world;
        const rts::World& b = twin.game.world;
        const auto is_same_shot = [](const rts::Shot& x, const rts::Shot& y) {
            return x.from == y.from && x.at == y.at;
        };
        const auto is_same_event = [](const rts::Event& x, const rts::Event& y) {
            return x.unit == y.unit && x.outcome == y.outcome;
        };
        if (a.hash() == b.hash() &&
            std::equal(a.shots().begin(), a.shots().end(), b.shots().begin(), b.shots().end(),
                       is_same_shot) &&
            std::equal(a.events().begin(), a.events().end(), b.events().begin(), b.events().end(),
                       is_same_event))
            return;
        note("the twin differs");
        twin = original;
    }

    [[nodiscard]] bool is_off_ground(const Unit& unit) const {
        return RandomGame::can_move(unit) && !original.is_ground(unit.position, unit.kind, unit.team);
    }

    /// Also those that get there before their next update.
    void excuse_those_in(const navigation::Cells& cells) {
        constexpr float margin = 1;
        const glm::vec2 half = glm::vec2(cells.width, cells.height) / 2.0f;
        for (const Unit& unit : original.game.units) {
            const glm::vec2 offset = unit.position - glm::vec2(cells.x, cells.y) - half;
            if (std::abs(offset.x) > half.x + margin || std::abs(offset.y) > half.y + margin) continue;
            excused_until_[unit.id] = seconds + time_to_get_out;
            built_on += is_off_ground(unit) ? 1U : 0U;
        }
    }

    void watch_ground() {
        for (const Unit& unit : original.game.units) {
            if (!is_off_ground(unit) || seconds < excused_until_[unit.id]) continue;
            note("is off the ground", unit);
            excused_until_[unit.id] = seconds + time_to_settle;
        }
        std::erase_if(excused_until_, [&](const auto& excuse) { return excuse.second < seconds; });
    }

    /// One that goes faster than a centimetre a second, or null.
    [[nodiscard]] const Unit* find_mover() const {
        const std::vector<Unit>& units = original.game.units;
        const auto found = std::find_if(units.begin(), units.end(), [](const Unit& unit) {
            return tactica::detail::length(unit.velocity) > 0.01f;
        });
        return found != units.end() ? &*found : nullptr;
    }

    tactica::Random random_;
    std::vector<std::byte> bytes_;
    std::map<std::uint64_t, double> excused_until_;
    bool was_valid_ = true;
};

} // namespace playing
