#pragma once

#include <tactica/rts/detail/saving.hpp>
#include <tactica/rts/world.hpp>

namespace TACTICA_NAMESPACE::rts {

TACTICA_DETAIL_HEAVY std::uint64_t World::hash() const noexcept {
    return detail::hash_of(state_);
}

TACTICA_DETAIL_HEAVY void World::save(StdVector<std::byte>& bytes) const {
    detail::save_state(state_, bytes);
}

TACTICA_DETAIL_HEAVY Result<World> World::load(std::span<const std::byte> bytes) {
    World world;
    if (const Result<> read = detail::load_state(bytes, world.state_); !read) return read.error();
    return world;
}

} // namespace TACTICA_NAMESPACE::rts
