#include "tests/support/helpers.hpp"

#include <tactica/core/executor.hpp>
#include <tactica/core/navigator.hpp>

#include <array>
#include <functional>

using namespace tactica;

namespace {

int twice(int value) {
    return 2 * value;
}

/// Everything right of x = 0 is wall.
struct LeftHalf {
    int searches = 0;

    static std::optional<glm::vec2> nearest_point(glm::vec2 point) {
        return glm::vec2(std::min(point.x, 0.0f), point.y);
    }
    static Walk walk(glm::vec2 from, glm::vec2 to) {
        return {.end = to.x > 0 ? from : to, .is_blocked = to.x > 0};
    }
    Reach find_path(glm::vec2 from, glm::vec2 to, Path& path) {
        ++searches;
        path.points = {from, *nearest_point(to)};
        return to.x > 0 ? Reach::partial : Reach::complete;
    }
};

} // namespace

TEST_CASE("a function reference calls functions, temporaries and stateful callables") {
    CHECK_FALSE(FunctionRef<int(int)>());
    CHECK(FunctionRef<int(int)>(twice)(4) == 8);
    int offset = 1;
    const FunctionRef<int(int)> kept = [&offset](int value) { return value + offset; };
    offset = 2;
    CHECK(kept(1) == 3);

    auto counter = [calls = 0]() mutable { return ++calls; };
    const FunctionRef<int()> lent = counter;
    lent();
    CHECK(counter() == 2);
}

TEST_CASE("a callback copies a small temporary, and takes any other callable only by name") {
    using Field = Callback<int()>;
    Field field;
    CHECK_FALSE(field);
    field = [half = static_cast<double>(twice(21))] { return static_cast<int>(half); };
    const Field copy = field;
    field = {};
    CHECK(copy() == 42);
    CHECK_FALSE(FunctionRef<int()>(field));

    auto counter = [calls = 0]() mutable { return ++calls; };
    const auto large = [numbers = std::array<int, 9>{7}] { return numbers[0]; };
    static_assert(!std::is_constructible_v<Field, decltype(counter)>);
    static_assert(!std::is_assignable_v<Field&, decltype(large)>);
    static_assert(!std::is_assignable_v<Field&, std::function<int()>>);
    field = counter;
    field();
    CHECK(counter() == 2);
    field = large;
    CHECK(field() == 7);
}

TEST_CASE("chunks cover every index once under any executor") {
    support::ShuffledExecutor shuffled;
    for (const ExecutorRef& executor : {ExecutorRef(), ExecutorRef(shuffled)}) {
        for (const std::size_t count : {0U, 1U, 64U, 1000U}) {
            std::vector<int> visits(count);
            detail::for_each_chunk(executor, count, 64, [&](std::size_t begin, std::size_t end) {
                for (std::size_t i = begin; i < end; ++i) ++visits[i];
            });
            CHECK(visits == std::vector<int>(count, 1));
        }
    }
    CHECK(shuffled.random != Random(1));
}

TEST_CASE("a navigator reference forwards to its navigator, and is open ground by default") {
    LeftHalf half;
    const NavigatorRef walled = half;
    Path path;
    CHECK(walled.find_path({-1, 0}, {3, 2}, path) == Reach::partial);
    CHECK(path.points.back() == glm::vec2(0, 2));
    CHECK(half.searches == 1);
    CHECK(walled.walk({-1, 0}, {3, 2}).is_blocked);
    CHECK(walled.nearest_point({5, 1}) == glm::vec2(0, 1));

    const NavigatorRef open;
    CHECK(open.find_path({-1, 0}, {3, 2}, path) == Reach::complete);
    CHECK(path.points == std::vector<glm::vec2>{{-1, 0}, {3, 2}});
    CHECK_FALSE(open.walk({-1, 0}, {3, 2}).is_blocked);
}

TEST_CASE("a small named lambda and a temporary result may be gone before their use") {
    FunctionRef<int()> kept;
    {
        const auto named = [answer = twice(21)] { return answer; };
        kept = named;
    }
    CHECK(kept() == 42);
    int sum = 0;
    for (const int value : *Result<std::vector<int>>(std::vector{1, 2, 3})) sum += value;
    CHECK(sum == 6);
}
