#pragma once

#include <tactica/core/config.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/core/vector.hpp>

#include <glm/vec2.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <type_traits>

namespace TACTICA_NAMESPACE {

/// How far a path gets.
enum class Reach : std::uint8_t {
    absent,   ///< There is no path, and no points.
    partial,  ///< It ends at the reachable point nearest the goal.
    complete, ///< It ends at the goal.
};

/// Reuse one, and searches stop allocating.
struct Path {
    /// The start, each corner, then the end.
    StdVector<glm::vec2> points{};
};

/// When a search gives up. The defaults never do.
struct SearchLimit {
    /// In metres. If the path would be longer, it is absent.
    float length = (std::numeric_limits<float>::max)();
    /// In the navigator's own steps, such as triangles crossed. When they run out, the path is partial: it
    /// leads to the most promising place that the search has reached.
    std::uint32_t work = (std::numeric_limits<std::uint32_t>::max)();
};

/// Where a straight walk ended.
struct Walk {
    /// The destination, or the last walkable point on the way to it.
    glm::vec2 end = glm::vec2(0);
    /// Whether a wall stopped it short of the destination.
    bool is_blocked = false;
    /// If blocked, the wall's unit normal, pointing at walkable ground; zero where it is not known.
    glm::vec2 normal = glm::vec2(0);
};

/// A straight piece of wall. Walkable ground lies to the left, going from `from` to `to`.
struct Wall {
    /// Its start, in metres.
    glm::vec2 from = glm::vec2(0);
    /// Its end, in metres.
    glm::vec2 to = glm::vec2(0);
    /// How far this line already stands off the real obstacle, in metres; 0 or more. A unit's centre keeps
    /// only the rest of its radius from it. A mesh puts its agent radius here, so that paths, sight tests and
    /// avoidance share one clearance. With 0 the wall is a fence, which stops units on both sides.
    float clearance = 0;
};

/// What formations and combat ask of a map, for one kind of unit. All points are places for a unit's centre.
template <class N>
concept Navigator = requires(N& navigator, glm::vec2 point, Path& path) {
    { navigator.find_path(point, point, path) } -> std::same_as<Reach>;
    { navigator.nearest_point(point) } -> std::same_as<std::optional<glm::vec2>>;
    { navigator.walk(point, point) } -> std::same_as<Walk>;
};

/// A Navigator that can also stop a search early, so that a question about nearby ground stays cheap.
template <class N>
concept BoundedNavigator =
    Navigator<N> && requires(N& navigator, glm::vec2 point, SearchLimit limit, Path& path) {
        { navigator.find_path_within(point, point, limit, path) } -> std::same_as<Reach>;
    };

/// A Navigator on whose map some ground costs more to cross than other ground, as with swamps and roads.
/// `cost(from, to)` is the length of a walkable straight line, with each part multiplied by its area's cost.
template <class N>
concept WeightedNavigator = Navigator<N> && requires(N& navigator, glm::vec2 point) {
    { navigator.cost(point, point) } -> std::same_as<float>;
};

namespace detail {

/// Passes `reach` on, unless the path is longer than `length`: then it is emptied, and absent.
inline Reach absent_if_longer(Reach reach, float length, Path& path) noexcept {
    double sum = 0;
    for (std::size_t leg = 1; leg < path.points.size(); ++leg) {
        sum += detail::distance(glm::dvec2(path.points[leg - 1]), glm::dvec2(path.points[leg]));
    }
    if (length == SearchLimit().length || sum <= static_cast<double>(length)) return reach;
    path.points.clear();
    return Reach::absent;
}

} // namespace detail

/// Any Navigator, lent for one call. The default is open ground.
class NavigatorRef {
public:
    NavigatorRef() noexcept = default;

    /// Refers to the navigator, which must outlive this.
    template <class N>
        requires(!std::same_as<std::remove_cv_t<N>, NavigatorRef> && Navigator<N>)
    NavigatorRef(N& navigator) noexcept
        : navigator_(const_cast<std::remove_const_t<N>*>(std::addressof(navigator))), calls_(&calls_of<N>) {}

    /// Whether it was given no navigator, so that every straight line is walkable.
    [[nodiscard]] bool is_open_ground() const noexcept { return calls_ == nullptr; }
    /// Whether it was given a BoundedNavigator.
    [[nodiscard]] bool is_bounded() const noexcept { return calls_ != nullptr && calls_->is_bounded; }
    /// Whether it was given a WeightedNavigator.
    [[nodiscard]] bool is_weighted() const noexcept { return calls_ != nullptr && calls_->is_weighted; }

    /// Replaces the points of `path` with a way from `from` towards `to`, and says how far it gets.
    Reach find_path(glm::vec2 from, glm::vec2 to, Path& path) const {
        if (calls_ != nullptr) return calls_->find_path(navigator_, from, to, path);
        path.points.assign({from, to});
        return Reach::complete;
    }

    /// A navigator that cannot stop early searches in full, and only `limit.length` is applied to its path.
    [[nodiscard]] Reach find_path_within(glm::vec2 from, glm::vec2 to, SearchLimit limit, Path& path) const {
        if (calls_ != nullptr) return calls_->find_path_within(navigator_, from, to, limit, path);
        return detail::absent_if_longer(find_path(from, to, path), limit.length, path);
    }

    /// The walkable point nearest to `point`, or nothing if the navigator finds none.
    [[nodiscard]] std::optional<glm::vec2> nearest_point(glm::vec2 point) const {
        return calls_ != nullptr ? calls_->nearest_point(navigator_, point) : point;
    }

    /// Goes straight from `from` to `to`, and stops at the first wall.
    [[nodiscard]] Walk walk(glm::vec2 from, glm::vec2 to) const {
        return calls_ != nullptr ? calls_->walk(navigator_, from, to) : Walk{.end = to};
    }

    /// Unless it is weighted, this is the line's length.
    [[nodiscard]] float cost(glm::vec2 from, glm::vec2 to) const {
        return calls_ != nullptr ? calls_->cost(navigator_, from, to) : detail::distance(from, to);
    }

private:
    struct Calls {
        Reach (*find_path)(void*, glm::vec2, glm::vec2, Path&);
        std::optional<glm::vec2> (*nearest_point)(void*, glm::vec2);
        Walk (*walk)(void*, glm::vec2, glm::vec2);
        Reach (*find_path_within)(void*, glm::vec2, glm::vec2, SearchLimit, Path&);
        float (*cost)(void*, glm::vec2, glm::vec2);
        bool is_bounded;
        bool is_weighted;
    };

    template <class N>
    static Reach search_within(void* self, glm::vec2 from, glm::vec2 to, SearchLimit limit, Path& path) {
        N& navigator = *static_cast<N*>(self);
        if constexpr (BoundedNavigator<N>) {
            return navigator.find_path_within(from, to, limit, path);
        } else {
            return detail::absent_if_longer(navigator.find_path(from, to, path), limit.length, path);
        }
    }

    template <class N>
    static float cost_of([[maybe_unused]] void* self, glm::vec2 from, glm::vec2 to) {
        if constexpr (WeightedNavigator<N>) {
            return static_cast<N*>(self)->cost(from, to);
        } else {
            return detail::distance(from, to);
        }
    }

    template <class N>
    static constexpr Calls calls_of{
        [](void* self, glm::vec2 from, glm::vec2 to, Path& path) {
            return static_cast<N*>(self)->find_path(from, to, path);
        },
        [](void* self, glm::vec2 point) { return static_cast<N*>(self)->nearest_point(point); },
        [](void* self, glm::vec2 from, glm::vec2 to) { return static_cast<N*>(self)->walk(from, to); },
        search_within<N>,
        cost_of<N>,
        BoundedNavigator<N>,
        WeightedNavigator<N>};

    void* navigator_ = nullptr;
    const Calls* calls_ = nullptr;
};

} // namespace TACTICA_NAMESPACE
