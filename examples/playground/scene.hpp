#pragma once

// All that the page knows of a scene.

#include "examples/playground/canvas.hpp"
#include "examples/playground/panel.hpp"

#include <tactica/core/result.hpp>

#include <glm/vec2.hpp>

#include <cstdint>
#include <memory>
#include <string>

namespace playground {

/// The length of a tick, in seconds.
inline constexpr float dt = 1.0f / 60;

/// Something that the mouse or a finger did.
struct Pointer {
    /// It leaves when it goes off the picture, when a finger lifts, and when a second finger starts to pan.
    enum class Action : std::uint8_t { move, press, release, leave };

    Action action = Action::leave;
    /// In metres.
    glm::vec2 position = glm::vec2(0);
    /// The size of a pixel, in metres.
    float pixel = 1;
    /// Whether the right button was pressed or released.
    bool is_right = false;
    bool has_shift = false;
    bool has_ctrl = false;

    [[nodiscard]] bool is_present() const { return action != Action::leave; }
};

class Scene {
public:
    /// Why the library last refused a call. The page shows it and clears it.
    std::string refusal;

    virtual ~Scene() = default;

    /// Starts afresh, with the settings as they are. It is called before anything else.
    virtual void reset() = 0;
    virtual void list_controls(Panel& panel) = 0;
    virtual void point(const Pointer& /*pointer*/) {}
    /// Moves on by `dt`. This is what the page times.
    virtual void tick() = 0;
    virtual void draw(Canvas& canvas, bool shows_debug) = 0;

protected:
    /// Whether the call succeeded.
    template <class T>
    bool accept(const tactica::Result<T>& result) {
        if (!result) refusal = result.error().message;
        return result.has_value();
    }
};

std::unique_ptr<Scene> make_armies();
std::unique_ptr<Scene> make_flock();
std::unique_ptr<Scene> make_turrets();
std::unique_ptr<Scene> make_lander();

} // namespace playground
