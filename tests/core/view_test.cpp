#include "tests/support/helpers.hpp"

#include <tactica/core/detail/columns/gather.hpp>
#include <tactica/core/detail/validation.hpp>

#include <array>
#include <deque>
#include <memory>
#include <span>
#include <utility>

using namespace tactica;

namespace {

struct EngineVector {
    double X, Y, Z;
};

enum class Handle : std::uint32_t {};

struct Actor {
    EngineVector place{};
    glm::vec3 velocity = glm::vec3(0);
    int health = 0;
    Handle handle{};
};

std::vector<Actor> two_actors() {
    return {{{1, 2, 3}, {4, 5, 6}, 7, Handle{8}}, {{10, 20, 30}, {40, 50, 60}, 70, Handle{80}}};
}

struct Backwards {
    float z, y, x;

    bool operator==(const Backwards&) const = default;
};

template <class Element>
struct Holder {
    float before = -1;
    Element element{};

    bool operator==(const Holder&) const = default;
};

/// Whole runs must copy as single elements do, whatever their start and length, and touch nothing else.
template <class Value, class Item>
void check_runs(const auto& view_of) {
    constexpr std::size_t axes = detail::axis_count<Value>;
    for (std::size_t count = 0; count < 36; ++count) {
        const std::size_t first = count % 3;
        std::vector<Item> items(first + count); // no slack, so that a sanitizer sees any overrun
        std::vector<Item> expected(first + count);
        std::array<std::vector<float>, axes> written;
        std::array<std::vector<float>, axes> read;
        detail::ConstColumns<Value> from{};
        detail::Columns<Value> to{};
        for (std::size_t axis = 0; axis < axes; ++axis) {
            written[axis].resize(count);
            read[axis].resize(count);
            std::iota(written[axis].begin(), written[axis].end(), static_cast<float>(100 * axis + 1));
            from[axis] = written[axis].data();
            to[axis] = read[axis].data();
        }
        for (std::size_t i = 0; i < count; ++i) {
            Value value(0);
            detail::for_each_axis<axes>(
                [&](auto axis) { detail::component<axis()>(value) = written[axis][i]; });
            View<Value>(view_of(expected)).set(first + i, value);
        }
        detail::scatter(View<Value>(view_of(items)), first, count, from);
        CHECK(items == expected);
        detail::gather(View<const Value>(view_of(std::as_const(expected))), first, count, to);
        CHECK(read == written);
    }
}

template <class Value, class Element = Value>
void check_member_runs() {
    check_runs<Value, Holder<Element>>([](auto& items) { return view(items, &Holder<Element>::element); });
    check_runs<Value, Element>([](auto& items) { return view(items); });
}

} // namespace

TEST_CASE("a view reads and writes a member, converting types") {
    auto actors = two_actors();
    const View<glm::vec3> places = view(actors, &Actor::place);
    CHECK(places.size() == 2);
    CHECK(places.get(1) == glm::vec3(10, 20, 30));
    places.set(0, {-1, -2, -3});
    CHECK(actors[0].place.Z == -3);
    CHECK(View<const glm::vec3>(places).get(0) == glm::vec3(-1, -2, -3));
    CHECK(View<const float>(view(actors, &Actor::health)).get(1) == 70);
    CHECK(View<const std::uint64_t>(view(actors, &Actor::handle)).get(1) == 80);
}

TEST_CASE("a ground view leaves the third axis alone") {
    auto actors = two_actors();
    actors[0].place.Y = 0.1; // not a float
    const View<glm::vec2> ground = on_xz(view(actors, &Actor::place));
    CHECK(ground.get(0) == glm::vec2(1, 3));
    ground.set(0, {8, 9});
    CHECK(actors[0].place.X == 8);
    CHECK(actors[0].place.Y == 0.1);
    CHECK(actors[0].place.Z == 9);
    View<glm::vec2>(on_xy(view(actors, &Actor::velocity))).set(1, {1, 2});
    CHECK(actors[1].velocity == glm::vec3(1, 2, 60));
}

TEST_CASE("a view reaches spans, separate arrays, pointers and pools") {
    std::vector<float> xs{1, 2};
    std::vector<float> ys{3, 4};
    std::vector<float> zs{5, 6};
    CHECK(View<const float>(std::span(xs)).get(1) == 2);
    CHECK(View<const glm::vec2>(view(xs, ys)).get(1) == glm::vec2(2, 4));
    View<glm::vec3>(view(xs, ys, zs)).set(0, {7, 8, 9});
    CHECK(glm::vec3(xs[0], ys[0], zs[0]) == glm::vec3(7, 8, 9));

    auto actors = two_actors();
    const std::array pointers{&actors[1], actors.data()};
    View<glm::vec3>(view(pointers, &Actor::velocity)).set(0, glm::vec3(1));
    CHECK(actors[1].velocity == glm::vec3(1));

    std::deque<Actor> pool(actors.begin(), actors.end());
    const View<glm::dvec3> by_setter = view(
        pool.size(), [&](std::size_t i) { return pool[i].place; },
        [&](std::size_t i, const EngineVector& place) { pool[i].place = place; });
    by_setter.set(1, {0.1, 0.2, 0.3});
    CHECK(pool[1].place.Y == 0.2);
    View<std::int64_t>(view(pool.size(), [&](std::size_t i) -> int& { return pool[i].health; })).set(0, 3);
    CHECK(pool[0].health == 3);
}

TEST_CASE("views that would mislead do not compile") {
    using Places = decltype(view(std::declval<std::vector<Actor>&>(), &Actor::place));
    using ConstPlaces = decltype(view(std::declval<const std::vector<Actor>&>(), &Actor::place));
    CHECK_FALSE(std::is_convertible_v<Places, View<glm::vec2>>);
    CHECK_FALSE(std::is_convertible_v<ConstPlaces, View<glm::vec3>>);
    CHECK_FALSE(std::is_convertible_v<std::vector<float>, View<const float>>); // it would dangle
    CHECK_FALSE(std::is_convertible_v<std::vector<float>&, View<const std::uint64_t>>);
    CHECK(std::is_convertible_v<std::vector<glm::ivec2>&, View<const glm::vec2>>);
    CHECK_FALSE(std::is_convertible_v<std::vector<glm::ivec2>&, View<glm::vec2>>); // writes would be cut
    CHECK_FALSE(std::is_convertible_v<decltype(view(std::span<int>())), View<float>>);
    CHECK_FALSE(std::is_convertible_v<float, View<float>>);
    CHECK_FALSE(std::is_convertible_v<const bool*, View<const bool>>);
    CHECK(std::is_convertible_v<std::array<bool, 3>&, View<const bool>>);
}

TEST_CASE("gathering fills in uniform and missing views") {
    std::vector<float> copy;
    detail::gather(View<const float>(0.5f), 100, copy);
    CHECK(copy == std::vector<float>(100, 0.5f));
    detail::gather(View<const float>(), 3, copy, 2.0f);
    CHECK(copy == std::vector<float>(3, 2.0f));
    CHECK(View<const glm::vec2>(glm::vec2(1, 2)).get(99) == glm::vec2(1, 2));

    std::vector<float> many(200);
    std::iota(many.begin(), many.end(), 0.0f);
    detail::gather(View<const float>(many), many.size(), copy);
    CHECK(copy == many);
}

TEST_CASE("runs of floats are gathered and scattered as single elements are") {
    check_member_runs<float>();
    check_member_runs<glm::vec2>();
    check_member_runs<glm::vec3>();
    check_member_runs<glm::vec3, Backwards>();
}

TEST_CASE("scattering passes over skipped elements") {
    std::vector<float> target(5, -1.0f);
    const std::array<float, 4> values{1, 2, 3, 4};
    const std::array<std::uint8_t, 4> skipped{1, 0, 0, 1};
    detail::scatter(View<float>(target), 1, 4, {values.data()}, skipped.data());
    CHECK(target == std::vector<float>{-1, -1, 2, 3, -1});
}

TEST_CASE("lengths that disagree are named") {
    std::vector<float> two(2);
    const View<const float> radii = two;
    CHECK(support::refused_with(detail::Validation().length("radii", radii, 3).result(),
                                "radii must have 3 elements, got 2"));
    CHECK(detail::Validation().length("radii", View<const float>(1.0f), 3).result());
    CHECK(detail::Validation().length_if_given("radii", View<const float>(), 3).result());
    CHECK_FALSE(detail::Validation().length("radii", View<const float>(), 3).result());
    CHECK(support::refused_with(detail::Validation().counts("radii", radii, 1).result(), "at most 1"));
}

TEST_CASE("a view tells what kind it is, and axes of unequal length are refused") {
    CHECK_FALSE(View<const float>().is_given());
    CHECK(View<const float>(1.0f).is_uniform());
    std::vector<float> three(3);
    std::vector<float> two(2);
    CHECK(detail::Validation().length("positions", View<glm::vec2>(view(three, three)), 3).result());
    const View<const glm::vec2> ragged = View<glm::vec2>(on_xz(view(three, three, two)));
    CHECK(
        support::refused_with(detail::Validation().counts("positions", ragged, 9).result(), "equally long"));
    CHECK(
        support::refused_with(detail::Validation().length("positions", ragged, 2).result(), "equally long"));
}
