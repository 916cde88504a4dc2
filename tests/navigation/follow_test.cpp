#include "reference.hpp"

#include <optional>
#include <type_traits>

using namespace tactica;
using navigation::Follower;
using navigation::Mesh;
using navigation::Progress;

static_assert(std::is_trivially_copyable_v<Follower>);

namespace {

/// A unit on a mesh, and a navigator of three calls that counts its searches.
struct Walker {
    static constexpr float dt = 1.0f / 30;

    const Mesh& mesh;
    glm::vec2 position;
    Follower follower;
    navigation::FollowSettings settings{};
    navigation::Pathfinder finder{mesh};
    Path scratch{};
    int searches = 0;
    double travelled = 0;

    Reach find_path(glm::vec2 from, glm::vec2 to, Path& path) {
        ++searches;
        return finder.find_path(from, to, path);
    }
    [[nodiscard]] std::optional<glm::vec2> nearest_point(glm::vec2 point) const {
        return mesh.nearest_point(point);
    }
    [[nodiscard]] Walk walk(glm::vec2 from, glm::vec2 to) const { return mesh.walk(from, to); }

    glm::vec2 wanted() {
        return support::must(navigation::follow(follower, position, dt, *this, scratch, settings));
    }

    void move(glm::vec2 velocity) {
        const glm::vec2 end = mesh.slide(position, position + velocity * dt);
        travelled += static_cast<double>(detail::distance(position, end));
        position = end;
    }

    /// Runs until the unit rests. `engine` turns the wanted velocity into the real one.
    void run(const auto& engine) {
        for (int tick = 0; tick < 6000; ++tick) {
            const glm::vec2 velocity = wanted();
            if (follower.progress == Progress::arrived || follower.progress == Progress::unreachable) return;
            CHECK(detail::length(velocity) < settings.speed * 1.0001f);
            move(engine(velocity));
        }
    }

    void run() {
        run([](glm::vec2 velocity) { return velocity; });
    }
};

} // namespace

TEST_CASE("a follower walks the shortest path with few searches, and says how it ended") {
    Random random(41);
    Path path;
    for (int trial = 0; trial < 300; ++trial) {
        CAPTURE(trial);
        const auto map = reference::random_map(random, 50, 40, random.uniform(0.02f, 0.35f));
        const Mesh mesh = reference::mesh_of(map, trial % 2 == 0 ? 0 : 0.3f);
        const glm::vec2 start = *mesh.nearest_point(reference::random_point(random, map));
        Walker walker{mesh, start, {.goal = reference::random_point(random, map)}};
        const Reach reach = walker.finder.find_path(start, walker.follower.goal, path);
        walker.run();
        CHECK(walker.follower.progress ==
              (reach == Reach::complete ? Progress::arrived : Progress::unreachable));
        CHECK(detail::distance(walker.position, path.points.back()) < 0.051f);
        CHECK(walker.travelled < 1.01 * reference::length_of(path) + 0.01);
        CHECK(walker.searches <= 3 + static_cast<int>(path.points.size()) / 8);
    }
}

TEST_CASE("a follower arrives though it is jostled, thrown about or slow to turn") {
    Random random(42);
    Path path;
    for (int trial = 0; trial < 150; ++trial) {
        CAPTURE(trial);
        const auto map = reference::random_map(random, 30, 30, 0.2f);
        const Mesh mesh = reference::mesh_of(map, 0.3f);
        const glm::vec2 start = *mesh.nearest_point(reference::random_point(random, map));
        Walker walker{mesh, start, {}, {.arrival_distance = 0.2f}};
        walker.finder.find_path(start, reference::random_point(random, map), path);
        walker.follower.goal = path.points.back();
        glm::vec2 velocity(0);
        walker.run([&](glm::vec2 wanted) {
            const float x = random.uniform(-1, 1);
            const glm::vec2 push(x, random.uniform(-1, 1));
            if (trial % 3 == 0) return velocity += (wanted - velocity) * 0.15f;
            return wanted + push * (trial % 3 == 1 ? 3.0f : random.chance(0.02f) ? 100.0f : 0.0f);
        });
        CHECK(walker.follower.progress == Progress::arrived);
        CHECK(detail::distance(walker.position, walker.follower.goal) < 0.201f);
    }
}

TEST_CASE("a follower goes round a new wall, and comes back when it is carried from its goal") {
    Mesh mesh = reference::mesh_of(reference::map_of({".......", ".......", "......."}));
    Walker walker{mesh, {0.5f, 0.5f}, {.goal = {6.5f, 0.5f}}};
    walker.move(walker.wanted());
    mesh = reference::mesh_of(reference::map_of({"...#...", "...#...", "......."}));
    walker.run();
    CHECK(walker.follower.progress == Progress::arrived);
    CHECK(walker.searches == 2);

    walker.position.y += 0.3f;
    CHECK(walker.wanted() == glm::vec2(0));
    walker.position = {6.5f, 2.5f};
    CHECK(detail::distance(walker.wanted(), glm::vec2(0, -3)) < 1e-5f);
    CHECK(walker.follower.progress == Progress::moving);

    // A goal within the arrival distance, but behind the wall.
    walker.position = {4.1f, 0.5f};
    walker.settings.arrival_distance = 1.3f;
    walker.follower.goal = {2.9f, 0.5f};
    walker.run();
    CHECK(walker.position.x < 3.001f);
}

TEST_CASE("a follower that is held up says so, and goes on when it is let go") {
    const Mesh mesh = reference::mesh_of(reference::map_of({"........."}));
    Walker walker{mesh, {0.5f, 0.5f}, {.goal = {8.5f, 0.5f}}};
    for (int tick = 1; tick < 100; ++tick) {
        CHECK(walker.wanted().x > 2.99f);
        if (tick != 60) CHECK(walker.follower.progress == (tick < 60 ? Progress::moving : Progress::stuck));
    }
    CHECK(walker.searches == 1);
    walker.move(walker.wanted());
    walker.move(walker.wanted());
    CHECK(walker.follower.progress == Progress::moving);
}

TEST_CASE("a follower walks on to the ground from off it, crosses open ground, and rests with no ground") {
    const Mesh mesh = reference::mesh_of(reference::map_of({"....", "...."}));
    Walker walker{mesh, {-3, 0.5f}, {.goal = {3.5f, 1.5f}}};
    for (int tick = 0; tick < 100; ++tick) walker.position += walker.wanted() * Walker::dt;
    CHECK(walker.follower.progress == Progress::arrived);
    CHECK(walker.searches == 1);

    Follower follower{.goal = {300, 400}};
    Path scratch;
    const navigation::FollowSettings centimetres = navigation::scaled(navigation::FollowSettings{}, 100);
    CHECK(detail::distance(*navigation::follow(follower, {0, 0}, 0.1f, {}, scratch, centimetres),
                           glm::vec2(180, 240)) < 1e-3f);
    CHECK(support::runs_cleanly([&] { CHECK(navigation::follow(follower, {90, 0}, 0.1f, {}, scratch)); }));

    const Mesh nothing;
    Walker lost{nothing, {0, 0}, {.goal = {1, 1}}};
    for (int tick = 0; tick < 10; ++tick) CHECK(lost.wanted() == glm::vec2(0));
    CHECK(lost.follower.progress == Progress::unreachable);
    CHECK(lost.searches == 1);
}

TEST_CASE("a follower refuses bad input by name, and is left as it was") {
    Follower follower{.goal = {1, 1}};
    Path scratch;
    const auto refuses = [&](glm::vec2 position, float dt, const navigation::FollowSettings& settings,
                             std::string_view cause) {
        return support::refused_with(navigation::follow(follower, position, dt, {}, scratch, settings),
                                     cause) &&
               follower.path.count == 0;
    };
    CHECK(refuses({support::nan, 0}, 0.1f, {}, "position"));
    for (const float bad : {-1.0f, support::nan, support::infinity}) {
        CHECK(refuses({0, 0}, bad, {}, "dt"));
        CHECK(refuses({0, 0}, 0.1f, {.speed = bad}, "speed"));
        CHECK(refuses({0, 0}, 0.1f, {.arrival_distance = bad}, "arrival_distance"));
        CHECK(refuses({0, 0}, 0.1f, {.stray_distance = bad}, "stray_distance"));
        CHECK(refuses({0, 0}, 0.1f, {.patience = bad}, "patience"));
    }
    CHECK(*navigation::follow(follower, {0, 0}, 0, {}, scratch) == glm::vec2(0));
    CHECK(detail::is_finite(
        *navigation::follow(follower, {-3e38f, 3e38f}, 1e-44f, {}, scratch, {.speed = 3e38f})));
    follower.path.next = 200;
    CHECK(support::refused_with(navigation::follow(follower, {0, 0}, 0.1f, {}, scratch), "damaged"));
}
