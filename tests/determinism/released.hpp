#pragma once

// The hashes of the last release. Peers tell by lockstep::version whether they will get the same bits, so it
// must rise, once, if any of these has changed. Bring this file up to date only when cutting a release.

#include "tests/determinism/scenarios.hpp"

#include <tactica/core/lockstep.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace determinism {

struct ReleasedHash {
    std::string_view name;
    std::uint64_t hash;
};

inline constexpr std::uint32_t released_version = 1;
inline constexpr std::array<ReleasedHash, 9> released_hashes{{
    {"core", 0x754640862862b291},
    {"intercept", 0x09449b58af2b0db6},
    {"boids", 0xd546ebf1880d4b20},
    {"gravity", 0x952d2cc22481ed9e},
    {"navigation", 0xb1406e4c8739b7b5},
    {"avoidance", 0xee6ab8e346430aaf},
    {"formation", 0x57767ad93cfe1244},
    {"combat", 0xb4789f42ab902cfb},
    {"neat", 0x736fb8565a992bf1},
}};

/// A scenario that is gone counts as changed.
constexpr bool version_suits(std::uint32_t version, std::span<const Scenario> stored) {
    std::size_t unchanged = 0;
    for (const ReleasedHash& released : released_hashes) {
        for (const Scenario& scenario : stored) {
            if (released.name == scenario.name && released.hash == scenario.hash) ++unchanged;
        }
    }
    return version == released_version + 1 ||
           (version == released_version && unchanged == released_hashes.size());
}

static_assert(
    version_suits(tactica::lockstep::version, scenarios),
    "a stored hash differs from the last release's, so lockstep::version must be one above that release's");
static_assert(!version_suits(released_version, std::span(scenarios).subspan(1)), "a change goes unnoticed");

} // namespace determinism
