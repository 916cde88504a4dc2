#pragma once

#include "tests/support/samples.hpp"

#include <cstddef>
#include <string>
#include <string_view>

namespace neat_support {

inline std::string json_sample(const std::string& name) {
    return support::sample("json/samples/" + name + ".json");
}

/// With every `old`, of which there must be one, changed to `fresh`.
inline std::string replaced(std::string text, std::string_view old, std::string_view fresh) {
    REQUIRE(text.find(old) != std::string::npos);
    for (std::size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + fresh.size())) {
        text.replace(at, old.size(), fresh);
    }
    return text;
}

} // namespace neat_support
