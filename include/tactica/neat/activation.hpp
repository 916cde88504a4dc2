#pragma once

#include <tactica/core/detail/bits.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace TACTICA_NAMESPACE::neat {

/// What a node makes of its total x. Networks that use only the first six, with sums, run on SIMD.
enum class Activation : std::uint8_t {
    identity,      ///< x
    relu,          ///< x, or 0 below 0
    clamped,       ///< x, held from -1 to 1
    tanh,          ///< From -1 to 1.
    sigmoid,       ///< 1 / (1 + exp(-x)), from 0 to 1
    steep_sigmoid, ///< sigmoid(4.9 x), as in the NEAT paper
    leaky_relu,    ///< x, or 0.005 x below 0
    elu,           ///< x, or exp(x) - 1 below 0
    selu,          ///< 1.0507 x, or 1.7581 (exp(x) - 1) below 0
    softplus,      ///< log(1 + exp(5 x)) / 5, with x held from -12 to 12
    sin,           ///< sin(x), with x held from -60 to 60
    gauss,         ///< exp(-5 x x), with x held from -3.4 to 3.4
    hat,           ///< 1 - |x|, or 0 beyond 1
    abs,           ///< |x|
    square,        ///< x x
    cube,          ///< x x x
    exp,           ///< exp(x), with x held from -60 to 60
    log,           ///< log(x), with x at least 1e-7
    inverse,       ///< 1 / x, or 0 at 0
};

/// How a node combines its weighted sources. Of no sources, a product is 1 and the others are 0.
enum class Aggregation : std::uint8_t {
    /// Adds them.
    sum,
    /// Multiplies them.
    product,
    /// The highest.
    greatest,
    /// The lowest.
    least,
    largest_size, ///< The one furthest from 0, with its sign.
    /// The middle one, or the mean of the middle two.
    median,
    /// Their sum over their number.
    mean,
};

namespace detail {

using namespace tactica::detail;

/// What files call each value, in order.
[[nodiscard]] inline std::span<const std::string_view> names_of(Activation /*any*/) noexcept {
    static constexpr std::array<std::string_view, 19> names{
        "identity", "relu", "clamped",  "tanh", "sigmoid", "steep_sigmoid", "leaky_relu",
        "elu",      "selu", "softplus", "sin",  "gauss",   "hat",           "abs",
        "square",   "cube", "exp",      "log",  "inverse"};
    return names;
}

[[nodiscard]] inline std::span<const std::string_view> names_of(Aggregation /*any*/) noexcept {
    static constexpr std::array<std::string_view, 7> names{"sum",          "product", "greatest", "least",
                                                           "largest_size", "median",  "mean"};
    return names;
}

} // namespace detail
} // namespace TACTICA_NAMESPACE::neat
