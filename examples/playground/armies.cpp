// The player commands the blue army. This file turns the pointer and the controls into orders to rts::World;
// the game that carries them out is in battlefield.hpp.

#include "examples/playground/battlefield.hpp"
#include "examples/playground/battlefield_drawing.hpp"
#include "examples/playground/scene.hpp"
#include "examples/playground/stroke.hpp"

#include <tactica/formation/selection.hpp>
#include <tactica/rts.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <variant>

namespace playground {
namespace {

namespace formation = tactica::formation;

class ArmiesScene final : public Scene {
public:
    void reset() override {
        field_ = {};
        accept(field_.set_up(army_size_ / Battlefield::company_size));
        stroke_.reset();
        red_attacks_ = false;
        select_all();
        apply_settings(true);
    }

    void list_controls(Panel& panel) override {
        panel.toolbar();
        panel.choice("Tool", tool_, {"select", "order", "wall", "erase"});
        panel.toggle("Add", adds_);
        if (panel.button("Group", "G")) group();
        if (panel.button("Ungroup", "Shift+G")) accept(field_.world.ungroup(selection_.ids()));
        panel.toggle("Red attacks", red_attacks_, "R");

        panel.heading("Controls");
        panel.help("Drag", "select blue units; Ctrl adds");
        panel.help("Right-click", "move, or attack a red unit");
        panel.help("Right-drag", "form on the line");
        panel.help("Shift", "queue the order");
        panel.note("With a finger, pick the order tool. Add stands for Ctrl and Shift.");

        panel.heading("Battle");
        if (panel.slider("Units a side", army_size_, {32, 2048, Battlefield::company_size})) reset();
        panel.readout("Alive", std::to_string(field_.army(Battlefield::blue).size()) + " blue, " +
                                   std::to_string(field_.army(Battlefield::red).size()) + " red");

        panel.heading("Selected units");
        const std::size_t groups = groups_of(selection_.ids()).size();
        panel.readout("Selected", std::to_string(selection_.ids().size()) + " in " + std::to_string(groups) +
                                      (groups == 1 ? " group" : " groups"));
        if (panel.button("All", "A")) select_all();
        if (panel.button("Stop", "S")) give(rts::Stop{}, false);
        if (panel.button("Hold", "H")) give(rts::Hold{}, false);
        list_group_settings(panel);
        panel.toggle("Fight on the way", fights_on_the_way_, "F");

        panel.note("Debug drawing is World::draw: paths in green, slots in teal, targets in yellow, and in "
                   "violet who holds up whom.");
    }

    void point(const Pointer& pointer) override {
        if (pointer.action == Pointer::Action::press) stroke_.emplace(pointer, tool_);
        if (!pointer.is_present()) stroke_.reset();
        if (!stroke_) return;
        stroke_->extend(pointer.position);
        if (pointer.action != Pointer::Action::release) return;

        switch (stroke_->tool) {
        case Tool::select: select(*stroke_, pointer.has_ctrl || adds_); break;
        case Tool::order: order(*stroke_, pointer.has_shift || adds_); break;
        case Tool::wall: accept(field_.paint(stroke_->strip(), Battlefield::wall)); break;
        case Tool::erase: accept(field_.paint(stroke_->strip(), Battlefield::grass)); break;
        }
        stroke_.reset();
    }

    void tick() override {
        const std::size_t fallen = field_.fallen.size();
        accept(field_.tick());
        for (std::size_t i = fallen; i < field_.fallen.size(); ++i) selection_.forget(field_.fallen[i].id);
        if (red_attacks_ && ++ticks_ % 30 == 0) send_red();
        marker_.age += dt;
    }

    void draw(Canvas& canvas, bool shows_debug) override {
        canvas.begin({{0, 0}, field_.size});
        draw_ground(canvas, field_);
        for (const rts::Group group : groups_of(selection_.ids())) draw_way(canvas, field_.world, group);
        draw_units(canvas, field_, selection_);
        if (shows_debug) field_.world.draw(canvas);
        marker_.draw(canvas);
        if (stroke_) stroke_->draw(canvas);
    }

private:
    using Unit = Battlefield::Unit;

    void list_group_settings(Panel& panel) {
        panel.code("#include <tactica/rts.hpp>\n\nusing namespace tactica;\n");
        panel.code("// For World::group and World::set_group_settings.");
        panel.code("rts::GroupSettings group_settings() {\n    rts::GroupSettings group;");
        formation::Layout& layout = settings_.layout;
        bool is_reshaped =
            panel.choice("Layout", layout.shape, {"ranks", "line", "column", "hollow_square", "circle"},
                         "group.layout.shape", "formation::Shape");
        is_reshaped |=
            panel.slider("Units a line", layout.units_per_line, {1, 32, 1}, "group.layout.units_per_line");
        is_reshaped |= panel.slider("Spacing, m", layout.spacing, {1, 4, 0.1}, "group.layout.spacing");
        is_reshaped |=
            panel.slider("Line spacing, m", layout.line_spacing, {1, 4, 0.1}, "group.layout.line_spacing");
        is_reshaped |= panel.slider("Wedge, m", layout.stagger, {-2, 2, 0.1}, "group.layout.stagger");
        bool is_edited =
            panel.choice("Targets", *settings_.selection, {"relative", "leader", "centre", "nearby", "focus"},
                         "group.selection", "combat::TargetSelection");
        is_edited |= panel.choice("Behaviour", *settings_.behaviour,
                                  {"overrun", "hold", "advance_and_hold", "retreat", "bounce", "border"},
                                  "group.behaviour", "combat::Behaviour");
        panel.code("    return group;\n}");
        if (is_reshaped || is_edited) apply_settings(is_reshaped);
    }

    /// A line that the player drew stays until another layout is chosen.
    void apply_settings(bool is_reshaped) {
        for (const rts::Group group : groups_of(selection_.ids())) {
            rts::GroupSettings settings = settings_;
            if (!is_reshaped) settings.layout = field_.world.group_settings(group)->layout;
            accept(field_.world.set_group_settings(group, settings));
        }
    }

    [[nodiscard]] std::set<rts::Group> groups_of(std::span<const std::uint64_t> ids) const {
        std::set<rts::Group> groups;
        for (const std::uint64_t id : ids) {
            if (const auto info = field_.world.inspect(id); info && info->group) groups.insert(*info->group);
        }
        return groups;
    }

    static formation::Candidates candidates(std::span<const Unit> units) {
        return {.ids = tactica::view(units, &Unit::id),
                .positions = tactica::view(units, &Unit::position),
                .radii = 0.5f};
    }

    void select_all() {
        accept(selection_.pick_rectangle(candidates(field_.army(Battlefield::blue)), {0, 0}, field_.size));
    }

    /// Picking one of a group picks all of it, and the controls take on its settings.
    void select(const Stroke& stroke, bool adds) {
        const auto blues = candidates(field_.army(Battlefield::blue));
        const auto pick = adds ? formation::Pick::add : formation::Pick::replace;
        const glm::vec2 from = stroke.points.front(), to = stroke.points.back();
        accept(stroke.is_click() ? selection_.pick_point(blues, from, pick, stroke.reach)
                                 : selection_.pick_rectangle(blues, from, to, pick));
        for (const rts::Group group : groups_of(selection_.ids())) {
            selection_.select(field_.world.members(group), formation::Pick::add);
            const rts::GroupSettings settings = *field_.world.group_settings(group);
            if (settings.layout.shape != formation::Shape::custom) settings_.layout = settings.layout;
            settings_.selection = settings.selection.value_or(rts::KindSettings().selection);
            settings_.behaviour = settings.behaviour.value_or(rts::KindSettings().behaviour);
        }
    }

    void group() {
        if (!selection_.ids().empty()) accept(field_.world.group(selection_.ids(), settings_));
    }

    void give(const rts::Order& order, bool is_queued) {
        const auto ids = selection_.ids();
        if (!ids.empty()) accept(is_queued ? field_.world.queue(ids, order) : field_.world.order(ids, order));
    }

    void order(const Stroke& stroke, bool is_queued) {
        if (selection_.ids().empty()) return;
        if (!stroke.is_click()) return give(rts::FormLine{stroke.points}, is_queued);

        const glm::vec2 point = stroke.points.front();
        const auto reds = candidates(field_.army(Battlefield::red));
        formation::Selection enemy;
        accept(enemy.pick_point(reds, point, formation::Pick::replace, stroke.reach));
        if (!enemy.ids().empty()) {
            give(rts::Attack{enemy.ids().front()}, is_queued);
        } else if (fights_on_the_way_) {
            give(rts::AttackMove{point}, is_queued);
        } else {
            give(rts::Move{point}, is_queued);
        }
        marker_ = {point, enemy.ids().empty() ? colour::green : colour::red, 0};
    }

    /// Each red group that has nothing to do marches on the blue unit nearest to it.
    void send_red() {
        const auto blues = field_.army(Battlefield::blue);
        for (const Unit& unit : field_.army(Battlefield::red)) {
            const auto info = field_.world.inspect(unit.id);
            if (blues.empty() || !info || !info->group || !std::holds_alternative<rts::Stop>(info->order))
                continue;
            const auto nearest =
                std::min_element(blues.begin(), blues.end(), [&](const Unit& a, const Unit& b) {
                    return glm::distance(a.position, unit.position) <
                           glm::distance(b.position, unit.position);
                });
            accept(
                field_.world.order(field_.world.members(*info->group), rts::AttackMove{nearest->position}));
        }
    }

    Battlefield field_;
    int army_size_ = 192;
    bool red_attacks_ = false;
    int ticks_ = 0;

    formation::Selection selection_;
    rts::GroupSettings settings_{.layout = {.spacing = 1.3f, .line_spacing = 1.3f},
                                 .selection = rts::KindSettings().selection,
                                 .behaviour = rts::KindSettings().behaviour};
    bool fights_on_the_way_ = true;
    bool adds_ = false;

    Tool tool_ = Tool::select;
    std::optional<Stroke> stroke_;
    Marker marker_;
};

} // namespace

std::unique_ptr<Scene> make_armies() {
    return std::make_unique<ArmiesScene>();
}

} // namespace playground
