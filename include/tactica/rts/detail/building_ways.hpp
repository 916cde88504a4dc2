#pragma once

// The Navigator of open ground with buildings on it.
//
// A path is found with A* over the corners of the boxes round the buildings. Nothing is built ahead: from
// each corner that it reaches, the search looks toward the goal, then at the corners of the building in the
// way, then at those of the buildings in the way of these. A corner that another building adjoins is no place
// to turn, so a wall of many pieces has corners only at its ends. A formation's own way round (way_round.hpp)
// does not serve here, since it takes only a few boxes and cannot tell that a goal is walled in.

#include <tactica/core/navigator.hpp>
#include <tactica/rts/detail/buildings.hpp>

namespace TACTICA_NAMESPACE::rts::detail {

/// One thread's scratch memory for such searches.
class CornerSearch {
public:
    /// The ends are on the ground, but the goal may also be inside a building, at which the path then ends.
    struct Question {
        const Buildings& buildings;
        float clearance;
        glm::vec2 start;
        glm::vec2 goal;
        SearchLimit limit;
    };

    void reserve(std::size_t buildings) {
        if (looked_from_.size() >= buildings) return;
        looked_from_.resize(buildings, none);
        nodes_.resize(4 * buildings + 1);
        for (auto* list : {&touched_, &open_, &in_the_way_}) list->reserve(nodes_.size());
    }

    [[nodiscard]] Reach run(const Question& question, Path& path) {
        reserve(question.buildings.size());
        begin(question);
        path.points.clear();
        std::optional<Buildings::Hit> nearest;
        std::uint32_t last = start_node();
        bool is_found = false;
        bool is_cut_short = false;
        while (!open_.empty() && !is_found) {
            const std::uint32_t node = close_most_promising(question.goal);
            const glm::vec2 point = nodes_[node].point;
            if (nodes_[node].walked + detail::distance(point, question.goal) > question.limit.length) {
                is_cut_short = true;
                continue;
            }
            const auto hit = question.buildings.first_hit(point, question.goal, question.clearance);
            is_found =
                !hit || question.buildings.outline(hit->building, question.clearance).contains(question.goal);
            if (is_found || !nearest || is_nearer(question, hit->point, nearest->point)) {
                nearest = hit;
                last = node;
            }
            if (!is_found) look_round(question, node, hit->building);
        }
        if (is_cut_short && !is_found) return Reach::absent;
        trace(question, last, nearest ? nearest->point : question.goal, path);

        return nearest ? Reach::partial : Reach::complete;
    }

private:
    enum class Stage : std::uint8_t { unseen, covered, seen, open, closed };

    struct Node {
        glm::vec2 point = glm::vec2(0);
        float walked = 0;
        /// The node before it or, if it is covered, the building that adjoins it.
        std::uint32_t link = none;
        Stage stage = Stage::unseen;
    };

    [[nodiscard]] std::uint32_t start_node() const noexcept {
        return static_cast<std::uint32_t>(nodes_.size() - 1);
    }

    /// By enough to be worth a walk.
    [[nodiscard]] static bool is_nearer(const Question& question, glm::vec2 point, glm::vec2 other) noexcept {
        return detail::distance(point, question.goal) + question.clearance <
               detail::distance(other, question.goal);
    }

    void begin(const Question& question) {
        for (const std::uint32_t node : touched_) nodes_[node] = {};
        touched_.assign(1, start_node());
        open_.assign(1, start_node());
        nodes_.back() = {.point = question.start, .stage = Stage::open};
        work_left_ = (std::min)(question.limit.work, most_corner_tests);
    }

    [[nodiscard]] std::uint32_t close_most_promising(glm::vec2 goal) {
        const auto rank = [&](std::uint32_t node) {
            return std::pair(
                nodes_[node].walked + estimate_weight * detail::distance(nodes_[node].point, goal), node);
        };
        const auto best = std::min_element(
            open_.begin(), open_.end(), [&](std::uint32_t a, std::uint32_t b) { return rank(a) < rank(b); });
        const std::uint32_t node = std::exchange(*best, open_.back());
        open_.pop_back();
        nodes_[node].stage = Stage::closed;
        return node;
    }

    /// Places a corner, and looks just beyond the end of each of its sides for another building.
    void discover(const Question& question, std::uint32_t node) {
        const Outline outline = question.buildings.outline(node / 4, question.clearance);
        const OrientedBox box = outline.box();
        const float margin = corner_margin * question.clearance + 4 * outline.skin();
        const auto corner = [&](float along, float across) {
            return OrientedBox{box.centre, box.axis, box.half + glm::vec2(along, across) * margin}.corner(
                static_cast<int>(node % 4));
        };
        std::uint32_t cover = none;
        for (const glm::vec2& point : {corner(1, 1), corner(2, -1), corner(-1, 2)}) {
            if (cover == none) cover = question.buildings.holder_of(point, question.clearance);
        }
        nodes_[node] = {corner(1, 1), 0, cover, cover == none ? Stage::seen : Stage::covered};
        touched_.push_back(node);
    }

    /// Returns the building that is in the way, or `none`.
    [[nodiscard]] std::uint32_t try_corner(const Question& question, std::uint32_t from, std::uint32_t to) {
        Node& corner = nodes_[to];
        if (corner.stage == Stage::unseen) discover(question, to);
        if (corner.stage == Stage::covered) return corner.link;
        const float walked = nodes_[from].walked + detail::distance(nodes_[from].point, corner.point);
        if (corner.stage == Stage::closed || (corner.stage == Stage::open && walked >= corner.walked) ||
            work_left_ == 0)
            return none;
        --work_left_;
        if (const auto hit =
                question.buildings.first_hit(nodes_[from].point, corner.point, question.clearance))
            return hit->building;
        if (corner.stage != Stage::open) open_.push_back(to);
        corner = {corner.point, walked, from, Stage::open};
        return none;
    }

    void look_round(const Question& question, std::uint32_t from, std::uint32_t first) {
        const auto add = [&](std::uint32_t building) {
            if (building != none && std::exchange(looked_from_[building], from) != from)
                in_the_way_.push_back(building);
        };
        add(first);
        for (std::size_t i = 0; i < in_the_way_.size() && work_left_ > 0; ++i) {
            for (std::uint32_t corner = 0; corner < 4; ++corner)
                add(try_corner(question, from, 4 * in_the_way_[i] + corner));
        }
        for (const std::uint32_t building : in_the_way_) looked_from_[building] = none;
        in_the_way_.clear();
    }

    /// It leaves out the corners that can be cut.
    void trace(const Question& question, std::uint32_t last, glm::vec2 end, Path& path) const {
        path.points.push_back(end);
        for (std::uint32_t node = last; node != start_node(); node = nodes_[node].link) {
            if (question.buildings.first_hit(nodes_[nodes_[node].link].point, path.points.back(),
                                             question.clearance))
                path.points.push_back(nodes_[node].point);
        }
        path.points.push_back(question.start);
        std::reverse(path.points.begin(), path.points.end());
    }

    /// Four for each building, and the last for the start.
    StdVector<Node> nodes_;
    StdVector<std::uint32_t> touched_, open_;
    StdVector<std::uint32_t> in_the_way_;
    StdVector<std::uint32_t> looked_from_; ///< By building.
    std::uint32_t work_left_ = 0;
};

/// For units of one size. A start inside a building is first moved out of it.
class BuildingNavigator {
public:
    BuildingNavigator(const Buildings& buildings, float clearance, CornerSearch& search) noexcept
        : buildings_(&buildings), search_(&search), clearance_(clearance) {}

    Reach find_path(glm::vec2 from, glm::vec2 to, Path& path) { return find_path_within(from, to, {}, path); }

    /// A goal that is only too near a building is approached from its own side.
    Reach find_path_within(glm::vec2 from, glm::vec2 to, SearchLimit limit, Path& path) {
        const glm::vec2 goal = buildings_->holder_of(to, 0) == none ? ground_near(to) : to;
        const Reach reach = search_->run({*buildings_, clearance_, ground_near(from), goal, limit}, path);
        return tactica::detail::absent_if_longer(goal == to ? reach : (std::min)(reach, Reach::partial),
                                                 limit.length, path);
    }

    [[nodiscard]] std::optional<glm::vec2> nearest_point(glm::vec2 point) const { return ground_near(point); }

    [[nodiscard]] Walk walk(glm::vec2 from, glm::vec2 to) const {
        auto hit = buildings_->first_hit(from, to, clearance_);
        if (hit && buildings_->outline(hit->building, clearance_).contains(from))
            hit = buildings_->first_hit(ground_near(from), to, clearance_);
        return hit ? Walk{hit->point, true, hit->normal} : Walk{.end = to};
    }

private:
    [[nodiscard]] glm::vec2 ground_near(glm::vec2 point) const {
        return buildings_->nearest_point(point, clearance_);
    }

    const Buildings* buildings_;
    CornerSearch* search_;
    float clearance_;
};

} // namespace TACTICA_NAMESPACE::rts::detail
