#pragma once

#include <tactica/combat/policy.hpp>
#include <tactica/combat/settings.hpp>
#include <tactica/core/memory.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace TACTICA_NAMESPACE::combat {

/// How an army forms up and fights in one game. The game puts these into its layouts and its units.
struct Tactics {
    /// Between neighbours in a line; metres.
    float spacing = 1.5f;
    /// Between lines; metres.
    float line_spacing = 1.5f;
    /// How far back each file stands from the one nearer the centre; metres. Above 0 is a wedge.
    float stagger = 0;
    /// The share of their top speed at which the formations march.
    float speed_share = 1;
    /// How many formations the army splits into.
    int formations = 1;
    /// How many stand side by side.
    int units_per_line = 10;
    /// How its units pick their targets.
    TargetSelection selection = TargetSelection::nearby;
    /// How its units move in a fight.
    Behaviour behaviour = Behaviour::advance_and_hold;

    /// Whether all fields are exactly equal.
    bool operator==(const Tactics&) const = default;
};

namespace detail {

/// As `{values...}`, of which GCC 12 wrongly warns at -O3 that single bytes may be uninitialised.
template <class Value>
[[nodiscard]] StdVector<Value> list_of(Value first, std::same_as<Value> auto... rest) {
    StdVector<Value> list(1, first);
    (list.push_back(rest), ...);
    return list;
}

} // namespace detail

/// The values that a learner may try for each field of Tactics: 1 to 256 different ones in each list.
/// Only staggers may be below 0.
struct Repertoire {
    /// Distances between neighbours in a line; metres.
    StdVector<float> spacings{1, 1.5f, 2.5f};
    /// Distances between lines; metres.
    StdVector<float> line_spacings{1, 1.5f, 2.5f};
    /// Wedges above 0, and reversed wedges below; metres.
    StdVector<float> staggers{-0.4f, 0, 0.4f};
    /// Shares of the top speed to march at.
    StdVector<float> speed_shares{0.5f, 0.75f, 1};
    /// Numbers of formations to split the army into; 1 or more.
    StdVector<int> formations{1, 2, 3};
    /// Numbers of units side by side; 1 or more.
    StdVector<int> units_per_line{5, 10, 17, 25};
    /// Ways to pick a target.
    StdVector<TargetSelection> selections =
        detail::list_of(TargetSelection::relative, TargetSelection::leader, TargetSelection::centre,
                        TargetSelection::nearby, TargetSelection::focus);
    /// Ways to move in a fight.
    StdVector<Behaviour> behaviours =
        detail::list_of(Behaviour::overrun, Behaviour::hold, Behaviour::advance_and_hold, Behaviour::retreat,
                        Behaviour::bounce, Behaviour::border);
};

/// The same values for an engine whose unit of length is not the metre.
[[nodiscard]] inline Repertoire scaled(Repertoire repertoire, float units_per_metre) {
    for (StdVector<float>* lengths :
         {&repertoire.spacings, &repertoire.line_spacings, &repertoire.staggers}) {
        for (float& length : *lengths) length *= units_per_metre;
    }
    return repertoire;
}

/// Names a field of Tactics, for `Learner::weights`.
enum class Parameter : std::uint8_t {
    spacing,        ///< The weights of `Repertoire::spacings`.
    line_spacing,   ///< The weights of `Repertoire::line_spacings`.
    stagger,        ///< The weights of `Repertoire::staggers`.
    speed_share,    ///< The weights of `Repertoire::speed_shares`.
    formations,     ///< The weights of `Repertoire::formations`.
    units_per_line, ///< The weights of `Repertoire::units_per_line`.
    selection,      ///< The weights of `Repertoire::selections`.
    behaviour,      ///< The weights of `Repertoire::behaviours`.
};

namespace detail {

inline constexpr std::size_t parameter_count = 8;
inline constexpr std::size_t most_values = 256;

/// Calls `visit(index, name, list, field)` for each parameter.
template <class AnyRepertoire, class Visit>
void for_each_parameter(AnyRepertoire& repertoire, const Visit& visit) {
    std::size_t index = 0;
    const auto next = [&](std::string_view name, auto& list, auto field) {
        visit(index++, name, list, field);
    };
    next("spacings", repertoire.spacings, &Tactics::spacing);
    next("line_spacings", repertoire.line_spacings, &Tactics::line_spacing);
    next("staggers", repertoire.staggers, &Tactics::stagger);
    next("speed_shares", repertoire.speed_shares, &Tactics::speed_share);
    next("formations", repertoire.formations, &Tactics::formations);
    next("units_per_line", repertoire.units_per_line, &Tactics::units_per_line);
    next("selections", repertoire.selections, &Tactics::selection);
    next("behaviours", repertoire.behaviours, &Tactics::behaviour);
}

/// The list's size if the value is not in it.
template <class T>
[[nodiscard]] std::size_t place_in(const StdVector<T>& list, const T& value) noexcept {
    if constexpr (std::is_floating_point_v<T>) {
        if (!detail::is_finite(value)) return list.size();
    }
    std::size_t place = 0;
    while (place < list.size() && list[place] != value) ++place;
    return place;
}

[[nodiscard]] inline Result<> validate(const Repertoire& repertoire) noexcept {
    Validation validation;
    for_each_parameter(repertoire,
                       [&]<class T>(std::size_t, std::string_view name, const StdVector<T>& list, auto) {
                           validation.that(!list.empty() && list.size() <= most_values, name,
                                           " must have 1 to ", most_values, " values, got ", list.size());
                           for (std::size_t i = 0; i < list.size() && validation.result(); ++i) {
                               if constexpr (std::is_enum_v<T>) {
                                   validation.known(name, list[i], last_of<T>);
                               } else if constexpr (std::is_integral_v<T>) {
                                   validation.at_least(name, list[i], 1);
                               } else {
                                   validation.finite(name, list[i]);
                                   if (&list != &repertoire.staggers) validation.at_least(name, list[i], 0);
                               }
                               validation.that(place_in(list, list[i]) == i, name,
                                               " must not repeat a value, as number ", i, " does");
                           }
                       });
    return validation.result();
}

} // namespace detail
} // namespace TACTICA_NAMESPACE::combat
