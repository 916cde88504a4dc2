#pragma once

// What is remembered of the ways that loose units take.

#include <tactica/navigation/follower.hpp>

namespace TACTICA_NAMESPACE::rts::detail {

/// One loose unit on its way.
struct Walker {
    navigation::Follower follower{};
    /// Whether it has anywhere to go.
    bool is_walking = false;
};

} // namespace TACTICA_NAMESPACE::rts::detail
