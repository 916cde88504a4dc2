#pragma once

// A formation's state machine. The rest of the code reports what happened as an Event, and `Progress::on`
// alone decides what follows from it.
//
//     unplaced --halt_begun--> halting --set_off--> marching --halt_begun--> halting ...

#include <tactica/core/detail/archive/fields.hpp>
#include <tactica/formation/settings.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

enum class Phase : std::uint8_t {
    unplaced, ///< No member has been seen yet, so the leader is nowhere.
    marching, ///< The leader moves along the corridor.
    halting,  ///< Members go to their places, or stand in them.
};

enum class Event : std::uint8_t {
    set_off,    ///< It has a new corridor, and new slots in that direction.
    halt_begun, ///< Its members have been given places.
    emptied,    ///< Its last member has left.
    reshaped,   ///< Its slots are to be handed out again.
    formed_up,  ///< Its members are in their slots, or as near as they will get on the way.
    went_on,    ///< It was given an order, or a member on the march is trying.
    disturbed,  ///< A member at the halt is on the move.
    arrived,    ///< All stand in their places at the goal.
    got_stuck,  ///< All stand still, and one or all of them short of the goal.
};

class Progress {
public:
    [[nodiscard]] Phase phase() const noexcept { return phase_; }
    [[nodiscard]] bool is_marching() const noexcept { return phase_ == Phase::marching; }
    [[nodiscard]] bool is_halting() const noexcept { return phase_ == Phase::halting; }
    [[nodiscard]] bool is_still() const noexcept { return is_still_; }

    [[nodiscard]] State state() const noexcept {
        if (is_still_) return is_stuck_ ? State::blocked : State::arrived;
        return is_forming_ ? State::forming : State::moving;
    }

    void on(Event event) noexcept {
        switch (event) {
        case Event::set_off: phase_ = Phase::marching; [[fallthrough]];
        case Event::reshaped:
            is_forming_ = true;
            is_still_ = false;
            break;
        case Event::halt_begun: phase_ = Phase::halting; break;
        case Event::emptied: phase_ = Phase::unplaced; break;
        case Event::formed_up: is_forming_ = false; break;
        case Event::disturbed: is_forming_ = is_forming_ || is_still_; [[fallthrough]];
        case Event::went_on: is_still_ = false; break;
        case Event::arrived:
        case Event::got_stuck:
            is_forming_ = false;
            is_still_ = true;
            is_stuck_ = event == Event::got_stuck;
            break;
        }
    }

private:
    friend struct tactica::detail::Fields<Progress>;

    Phase phase_ = Phase::unplaced;
    bool is_forming_ = true;
    bool is_still_ = false;
    bool is_stuck_ = false; ///< Why it is still.
};

} // namespace TACTICA_NAMESPACE::formation::detail
