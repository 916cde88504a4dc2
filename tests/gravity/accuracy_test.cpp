#include "tests/gravity/fixtures.hpp"

#include <array>
#include <cmath>
#include <complex>
#include <vector>

namespace {

using namespace fixtures;
using doctest::Approx;
using glm::dvec2;
using Body2 = gravity::Body<dvec2>;

Body2 flown(Body2 body, double seconds, int steps, const auto& acceleration,
            gravity::Method method = gravity::Method::rk4) {
    const double dt = seconds / steps;
    for (int i = 0; i < steps; ++i) body = gravity::step(body, i * dt, dt, acceleration, method);
    return body;
}

double gap(const Body2& a, const Body2& b) {
    return std::hypot(detail::distance(a.position, b.position), detail::distance(a.velocity, b.velocity));
}

/// The power of dt that the error falls with. Many starts average out where the steps straddle a kink.
double order_in(const gravity::Field<dvec2>& field, gravity::Method method = gravity::Method::rk4) {
    Random random(3);
    double coarse = 0;
    double fine = 0;
    for (int i = 0; i < 40; ++i) {
        const Body2 start{dvec2(40, 0) + random_vector<dvec2>(random, 3), {-20, 3}};
        const Body2 exact = flown(start, 1.5, 3000, field);
        coarse += gap(flown(start, 1.5, 25, field, method), exact);
        fine += gap(flown(start, 1.5, 200, field, method), exact);
    }
    return std::log2(coarse / fine) / 3;
}

dvec2 earth_and_moon(dvec2 p, dvec2 v, double) {
    constexpr double mu = 0.012277471;
    const dvec2 from_earth = p - dvec2(-mu, 0);
    const dvec2 from_moon = p - dvec2(1 - mu, 0);
    return p + dvec2(2 * v.y, -2 * v.x) - from_earth * ((1 - mu) / std::pow(detail::length(from_earth), 3)) -
           from_moon * (mu / std::pow(detail::length(from_moon), 3));
}

TEST_CASE("RK4 of y' = y is the Taylor polynomial, whatever holds y") {
    const double expected = 1 + 0.5 + 0.25 / 2 + 0.125 / 6 + 0.0625 / 24;
    const auto grow = [](const auto& y, auto) { return y; };
    const Approx close = Approx(expected).epsilon(1e-14);
    CHECK(gravity::rk4(1.0, 0, 0.5, grow) == close);
    CHECK(gravity::rk4(1.0f, 0, 0.5, grow) == Approx(expected));
    CHECK(gravity::rk4(glm::vec3(1), 0, 0.5, grow).z == Approx(expected));
    CHECK(gravity::rk4(std::complex<double>(0, 1), 0, 0.5, grow).imag() == close);
    CHECK(gravity::rk4(std::array{dvec2(0), dvec2(1)}, 0, 0.5, grow)[1].y == close);
    CHECK(gravity::rk4(std::vector<std::array<double, 2>>{{0, 1}}, 0, 0.5, grow)[0][1] == close);
    CHECK(gravity::rk4(std::vector<double>(), 0, 0.5, grow).empty());
}

TEST_CASE("RK4 integrates a cubic in time exactly") {
    CHECK(gravity::rk4(1.0, 1, 2.0, [](double, double t) { return 4 * t * t * t; }) == Approx(81));
    const Body2 end =
        gravity::step(Body2{}, 1, 2, [](dvec2, dvec2, double t) { return dvec2(12 * t * t, 0); });
    CHECK(end.velocity.x == Approx(4 * 27 - 4));
    CHECK(end.position.x == Approx(81 - 1 - 4 * 2));
}

TEST_CASE("a body's step is RK4 of its position and velocity") {
    using State = std::array<dvec2, 2>;
    const auto pull = [](dvec2 p, dvec2 v, double t) { return dvec2(p.y * v.x, t) - p * detail::length(v); };
    const Body2 body = gravity::step(Body2{{1, 2}, {-0.5, 0.7}}, 3, 0.4, pull);
    const State state =
        gravity::rk4(State{dvec2(1, 2), dvec2(-0.5, 0.7)}, 3, 0.4,
                     [&](const State& y, double t) { return State{y[1], pull(y[0], y[1], t)}; });
    CHECK(gap(body, {state[0], state[1]}) < 1e-14);
}

TEST_CASE("the order is four on smooth fields, three across smoothstep and two across a linear fade") {
    const auto smooth = field_of<dvec2>({.point_masses = {{.strength = 3000, .softening = 5}}});
    gravity::Planet<dvec2> planet{.full_radius = 20, .fade_radius = 30};
    CHECK(std::abs(order_in(smooth) - 4) < 0.2);
    CHECK(std::abs(order_in(smooth, gravity::Method::leapfrog) - 2) < 0.1);
    CHECK(std::abs(order_in(field_of<dvec2>({.planets = {planet}})) - 2) < 0.3);
    planet.fade = gravity::Fade::smoothstep;
    CHECK(std::abs(order_in(field_of<dvec2>({.planets = {planet}})) - 3) < 0.3);
}

TEST_CASE("the Arenstorf orbit closes") {
    const Body2 start{{0.994, 0}, {0, -2.00158510637908252240537862224}};
    const auto miss = [&](int steps) {
        const Body2 end = flown(start, 17.0652165601579625588917206249, steps, earth_and_moon);
        return detail::distance(end.position, start.position);
    };
    CHECK(std::abs(miss(48'000) - 6.876e-5) < 1e-8);
    CHECK(std::abs(miss(96'000) - 4.049e-6) < 1e-9);
}

TEST_CASE("three bodies close the figure-eight") {
    const dvec2 x(0.97000436, -0.24308753);
    const dvec2 v(-0.93240737, -0.86473146);
    const std::vector<Body2> start{{x, v * -0.5}, {-x, v * -0.5}, {dvec2(0), v}};
    std::vector<Body2> bodies = start;
    auto field = field_of<dvec2>({});
    auto views = views_of(bodies);
    views.strengths = 1.0;
    for (int i = 0; i < 200; ++i) REQUIRE(field.step(views, 6.32591398 / 200));
    double miss = 0;
    for (std::size_t i = 0; i < 3; ++i)
        miss = std::max(miss, detail::distance(bodies[i].position, start[i].position));
    CHECK(std::abs(miss - 8.2e-6) < 1e-7);
}

TEST_CASE("leapfrog keeps an orbit's energy for a thousand turns, and RK4 does not") {
    const auto field = field_of<dvec2>({.point_masses = {{}}});
    const auto energy = [](const Body2& body) {
        return detail::length_squared(body.velocity) / 2 - 1 / detail::length(body.position);
    };
    const Body2 start{{1, 0}, {0, 1.05}};
    const auto drift = [&](gravity::Method method) {
        return std::abs(energy(flown(start, 7400, 37'000, field, method)) / energy(start) - 1);
    };
    CHECK(drift(gravity::Method::leapfrog) < 0.004);
    CHECK(drift(gravity::Method::rk4) > 0.03);
}

TEST_CASE("leapfrog retraces its steps") {
    const auto field = field_of<dvec2>({.planets = {{.full_radius = 2, .fade_radius = 4}}});
    const Body2 start{{3, 0}, {0, 2}};
    const Body2 there = flown(start, 5, 50, field, gravity::Method::leapfrog);
    CHECK(gap(there, start) > 1);
    CHECK(gap(flown(there, -5, 50, field, gravity::Method::leapfrog), start) < 1e-11);
}

TEST_CASE("drag follows its closed forms") {
    const Body2 slowed = flown({dvec2(0), {3, 4}}, 2, 200, field_of<dvec2>({.linear_drag = 0.5}));
    CHECK(slowed.velocity.y == Approx(4 * std::exp(-1.0)).epsilon(1e-9));
    const Body2 falling = flown({}, 1, 200, field_of<dvec2>({.uniform = {0, -10}, .quadratic_drag = 0.1}));
    CHECK(falling.velocity.y == Approx(-10 * std::tanh(1.0)).epsilon(1e-9));
    CHECK(falling.position.y == Approx(-10 * std::log(std::cosh(1.0))).epsilon(1e-9));
}

} // namespace
