// The functions that page/main.js calls. Text and numbers that they return hold until they are called again.

#include "examples/playground/scene.hpp"

#include <array>
#include <cstddef>
#include <memory>
#include <string>
#include <utility>

#ifdef __EMSCRIPTEN__
#include <emscripten/emscripten.h>
#else
#define EMSCRIPTEN_KEEPALIVE
#endif

namespace playground {
namespace {

/// In the order of the page's tabs.
constexpr std::array scene_makers{make_armies, make_flock, make_turrets, make_lander};

/// Each is made when it is first opened, and waits while another is shown.
std::array<std::unique_ptr<Scene>, scene_makers.size()> opened_scenes;
Scene* shown_scene = nullptr;
Canvas page_canvas;
std::string page_text;

} // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE void scene_open(std::size_t index) {
    std::unique_ptr<Scene>& scene = opened_scenes[index];
    if (!scene) {
        scene = scene_makers[index]();
        scene->reset();
    }
    shown_scene = scene.get();
}

EMSCRIPTEN_KEEPALIVE void scene_reset() {
    shown_scene->reset();
}

EMSCRIPTEN_KEEPALIVE void scene_tick() {
    shown_scene->tick();
}

EMSCRIPTEN_KEEPALIVE void scene_point(Pointer::Action action, float x, float y, float pixel, bool is_right,
                                      bool has_shift, bool has_ctrl) {
    shown_scene->point({action, {x, y}, pixel, is_right, has_shift, has_ctrl});
}

EMSCRIPTEN_KEEPALIVE void scene_edit(int control, double value) {
    Panel panel(Panel::Edit{control, value});
    shown_scene->list_controls(panel);
}

EMSCRIPTEN_KEEPALIVE const char* scene_controls() {
    Panel panel;
    shown_scene->list_controls(panel);
    page_text = panel.json();
    return page_text.c_str();
}

EMSCRIPTEN_KEEPALIVE const char* scene_refusal() {
    page_text = std::exchange(shown_scene->refusal, {});
    return page_text.c_str();
}

/// Returns how many numbers `scene_drawing` then holds.
EMSCRIPTEN_KEEPALIVE std::size_t scene_draw(float pixel, bool shows_debug) {
    page_canvas.pixel = pixel;
    shown_scene->draw(page_canvas, shows_debug);
    return page_canvas.numbers().size();
}

EMSCRIPTEN_KEEPALIVE const float* scene_drawing() {
    return page_canvas.numbers().data();
}

} // extern "C"

} // namespace playground
