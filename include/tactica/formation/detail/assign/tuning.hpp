#pragma once

// The numbers behind an army's lines and the closing of ranks. The rest are in ../tuning.hpp.

#include <tactica/formation/detail/tuning.hpp>

namespace TACTICA_NAMESPACE::formation::detail::tuning {

/// Width over depth of an army that is given no width. Up to four companies of 8 by 5 then form one line, and
/// ten form two.
inline constexpr float army_aspect = 6;
/// A formation's place is behind a wall if the walk to it from the army's goal is over this many times the
/// straight line, plus its own width. The way round a house or a pond is shorter than that.
inline constexpr float army_detour = 1.5f;
/// On a bent front, a formation steps back if it has less than this share of the gap to another. At 1,
/// rounding would move those on a straight stroke.
inline constexpr float least_gap_share = 0.5f;

/// Times that vacancies are passed back through a formation in one step. Files that line up need one; where
/// two files share a unit behind them, the second has to wait for the next.
inline constexpr int most_closing_sweeps = 3;

} // namespace TACTICA_NAMESPACE::formation::detail::tuning
