// Views of vectors that are shaped like those of Bullet, Jolt and Eigen, and of the user's own.

#include "tests/support/helpers.hpp"

#include <tactica/core/detail/columns/gather.hpp>

#include <array>
#include <memory>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming, modernize-avoid-c-arrays): the engines' own manner
namespace engines {

struct alignas(16) LikeBullet {
    float m_floats[4]{};

    [[nodiscard]] const float& x() const { return m_floats[0]; }
    [[nodiscard]] const float& y() const { return m_floats[1]; }
    [[nodiscard]] const float& z() const { return m_floats[2]; }
    operator float*() { return m_floats; }
    operator const float*() const { return m_floats; }
};

struct alignas(16) LikeJolt {
    float mF32[4]{};

    [[nodiscard]] float GetX() const { return mF32[0]; }
    [[nodiscard]] float GetY() const { return mF32[1]; }
    [[nodiscard]] float GetZ() const { return mF32[2]; }
    void SetX(float x) { mF32[0] = x; }
    void SetY(float y) { mF32[1] = y; }
    void SetZ(float z) { mF32[2] = mF32[3] = z; }
};

template <int Size, class Storage = std::array<double, 3>>
struct LikeEigen {
    enum : int { IsVectorAtCompileTime = 1, SizeAtCompileTime = Size };
    Storage numbers{};

    [[nodiscard]] const double& x() const { return numbers[0]; }
    [[nodiscard]] const double& y() const { return numbers[1]; }
    [[nodiscard]] const double& z() const { return numbers[2]; }
    double& x() { return numbers[0]; }
    double& y() { return numbers[1]; }
    double& z() { return numbers[2]; }
};

struct ReadOnly {
    std::array<float, 3> numbers{};

    [[nodiscard]] float x() const { return numbers[0]; }
    [[nodiscard]] float y() const { return numbers[1]; }
    [[nodiscard]] float z() const { return numbers[2]; }
};

struct WithSetters : ReadOnly {
    void setX(float x) { numbers[0] = x; }
    void setY(float y) { numbers[1] = y; }
    void setZ(float z) { numbers[2] = z; }
};

using CArray = float[3];
// NOLINTEND(readability-identifier-naming, modernize-avoid-c-arrays)

struct Compass {
    float up = 0, east = 0, north = 0;
};

/// Its members would pass for axes, if its traits did not overrule them.
struct Quarters {
    int x = 0, y = 0, z = 0;
};

} // namespace engines

template <>
struct tactica::VectorTraits<engines::Compass> {
    static constexpr std::size_t axes = 3;
    static auto& get(auto& v, std::size_t axis) { return axis == 0 ? v.east : axis == 1 ? v.north : v.up; }
};

template <>
struct tactica::VectorTraits<engines::Quarters> {
    static constexpr std::size_t axes = 3;
    static auto& member(auto& v, std::size_t axis) { return axis == 0 ? v.x : axis == 1 ? v.y : v.z; }
    static float get(const engines::Quarters& v, std::size_t axis) {
        return static_cast<float>(member(v, axis)) / 4;
    }
    static void set(engines::Quarters& v, std::size_t axis, float value) {
        member(v, axis) = static_cast<int>(value * 4);
    }
};

namespace engines {
namespace {

using namespace tactica;

template <class T>
bool takes_fast_copy(const View<T>& of) {
    return detail::ViewAccess::layout(of).first[0] != nullptr;
}

/// `plain(vector)` reads one in the engine's own way.
template <class Vector>
void check_vector(bool is_fast, const auto& plain) {
    struct Entity {
        int before = -1;
        Vector place{};
    };
    std::vector<Entity> entities(21);
    std::array<std::array<float, 21>, 3> written{}, read{};
    for (std::size_t axis = 0; axis < 3; ++axis)
        std::iota(written[axis].begin(), written[axis].end(), static_cast<float>(100 * axis));
    const View<glm::vec3> places = view(entities, &Entity::place);
    CHECK(takes_fast_copy(places) == is_fast);
    detail::scatter(places, 0, 21, {written[0].data(), written[1].data(), written[2].data()});
    for (std::size_t i = 0; i < 21; ++i) {
        CHECK(plain(entities[i].place) == glm::vec3(i, 100 + i, 200 + i));
        CHECK(entities[i].before == -1);
    }
    detail::gather(View<const glm::vec3>(places), 0, 21, {read[0].data(), read[1].data(), read[2].data()});
    CHECK(read == written);
    CHECK(View<const glm::dvec3>(view(std::as_const(entities), &Entity::place)).get(2) ==
          glm::dvec3(2, 102, 202));

    const View<glm::vec2> ground = on_xz(view(entities, &Entity::place));
    CHECK(takes_fast_copy(ground) == is_fast);
    CHECK(ground.get(3) == glm::vec2(3, 203));
    ground.set(3, {7, 8});
    CHECK(plain(entities[3].place) == glm::vec3(7, 103, 8));

    std::array<Vector, 2> whole{};
    View<glm::vec3>(whole).set(1, {1, 2, 3});
    CHECK(plain(whole[1]) == glm::vec3(1, 2, 3));
}

TEST_CASE("views read and write engines' own vectors, by the fast copy where the layout allows") {
    const auto by_getters = [](const auto& v) { return glm::vec3(v.x(), v.y(), v.z()); };
    const auto by_index = [](const auto& v) { return glm::vec3(v[0], v[1], v[2]); };
    check_vector<LikeBullet>(true, by_getters);
    check_vector<LikeEigen<3>>(true, by_getters);
    check_vector<WithSetters>(false, by_getters);
    check_vector<CArray>(true, by_index);
    check_vector<std::array<double, 3>>(true, by_index);
    check_vector<LikeJolt>(true, [](const LikeJolt& v) {
        CHECK(v.mF32[3] == v.mF32[2]);
        return glm::vec3(v.GetX(), v.GetY(), v.GetZ());
    });
    check_vector<Compass>(true, [](const Compass& v) { return glm::vec3(v.east, v.north, v.up); });
    check_vector<Quarters>(false, [](const Quarters& v) { return glm::vec3(v.x, v.y, v.z) / 4.0f; });
}

TEST_CASE("a vector that only points to its numbers is followed, element by element") {
    std::array<double, 6> numbers{1, 2, 3, 4, 5, 6};
    std::array<LikeEigen<3, double*>, 2> maps{{{&numbers[3]}, {numbers.data()}}};
    const View<glm::vec3> places = maps;
    CHECK(!takes_fast_copy(places));
    CHECK(places.get(1) == glm::vec3(1, 2, 3));
    View<glm::vec2>(on_xz(view(maps))).set(1, {8, 9});
    CHECK(numbers == std::array<double, 6>{8, 2, 9, 4, 5, 6});
}

TEST_CASE("a vector has the axes that it declares, and is written only if it can be") {
    CHECK(std::is_convertible_v<std::vector<LikeEigen<2>>&, View<glm::vec2>>);
    CHECK_FALSE(std::is_convertible_v<std::vector<LikeEigen<2>>&, View<glm::vec3>>);
    CHECK(std::is_convertible_v<std::vector<ReadOnly>&, View<const glm::vec3>>);
    CHECK_FALSE(std::is_convertible_v<std::vector<ReadOnly>&, View<glm::vec3>>);
    CHECK_FALSE(std::is_convertible_v<decltype(on_xz(view(std::span<ReadOnly>()))), View<glm::vec2>>);
}

class RigidBody {
public:
    [[nodiscard]] const LikeJolt& velocity() const { return velocity_; }
    void set_velocity(const LikeJolt& velocity) { velocity_ = velocity; }
    [[nodiscard]] float mass() const noexcept { return mass_; }
    float& mass_to_change() { return mass_; }

private:
    LikeJolt velocity_{{1, 2, 3, 3}};
    float mass_ = 5;
};

TEST_CASE("a view goes through getters and setters, of structs or of pointers to them") {
    std::vector<RigidBody> bodies(2);
    const std::array pointers{&bodies[1], bodies.data()};
    CHECK(View<const glm::vec3>(view(bodies, &RigidBody::velocity)).get(1) == glm::vec3(1, 2, 3));
    View<float>(view(bodies, &RigidBody::mass_to_change)).set(1, 6);
    CHECK(View<const float>(view(pointers, &RigidBody::mass)).get(0) == 6);
    CHECK_FALSE(std::is_convertible_v<decltype(view(bodies, &RigidBody::velocity)), View<glm::vec3>>);

    View<glm::vec2>(on_xz(view(pointers, &RigidBody::velocity, &RigidBody::set_velocity))).set(0, {8, 9});
    CHECK(std::to_array(bodies[1].velocity().mF32) == std::array<float, 4>{8, 2, 9, 9});
    const auto set_mass = [](RigidBody& body, float mass) { body.mass_to_change() = mass; };
    View<double>(view(bodies, &RigidBody::mass, set_mass)).set(0, 7);
    CHECK(bodies[0].mass() == 7);
}

} // namespace
} // namespace engines
