#pragma once

#include <tactica/core/simd.hpp>

#include <doctest/doctest.h>

#include <string>

namespace support {

/// Calls `work` once under each cap, the narrowest first, which leaves the widest in use.
void on_each_instruction_set(const auto& work) {
    using tactica::InstructionSet;
    for (const InstructionSet cap : {InstructionSet::sse2, InstructionSet::avx2, InstructionSet::avx512}) {
        tactica::cap_instruction_set(cap);
        INFO("on ", std::string(tactica::active_instruction_set()));
        work();
    }
}

} // namespace support
