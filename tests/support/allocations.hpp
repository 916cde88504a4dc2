#pragma once

#include <cstddef>

namespace support {

/// How often the program has called operator new.
[[nodiscard]] std::size_t allocation_count() noexcept;

/// How many bytes it has asked of operator new, freed or not.
[[nodiscard]] std::size_t allocated_bytes() noexcept;

[[nodiscard]] std::size_t allocations_during(const auto& work) {
    const std::size_t before = allocation_count();
    work();
    return allocation_count() - before;
}

[[nodiscard]] std::size_t bytes_allocated_during(const auto& work) {
    const std::size_t before = allocated_bytes();
    work();
    return allocated_bytes() - before;
}

} // namespace support
