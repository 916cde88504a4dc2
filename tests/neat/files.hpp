#pragma once

#include <doctest/doctest.h>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

namespace neat_support {

inline std::string contents_of(const std::filesystem::path& path) {
    const std::ifstream file(path, std::ios::binary);
    REQUIRE_MESSAGE(file.is_open(), path.string());
    std::ostringstream text;
    text << file.rdbuf();
    return text.str();
}

/// A file under tests/.
inline std::string sample(const std::string& name) {
    return contents_of(std::filesystem::path(TACTICA_SOURCE_DIRECTORY) / "tests" / name);
}

} // namespace neat_support
