#pragma once

#include <doctest/doctest.h>

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <span>
#include <sstream>
#include <string>
#include <vector>

namespace support {

inline std::string contents_of(const std::filesystem::path& path) {
    const std::ifstream file(path, std::ios::binary);
    REQUIRE_MESSAGE(file.is_open(), path.string());
    std::ostringstream text;
    text << file.rdbuf();
    return text.str();
}

/// A file under tests/. Those in a samples/ folder were saved by a release, and never change.
inline std::string sample(const std::string& name) {
    return contents_of(std::filesystem::path(TACTICA_SOURCE_DIRECTORY) / "tests" / name);
}

inline std::vector<std::byte> sample_bytes(const std::string& name) {
    const std::string text = sample(name);
    const auto bytes = std::as_bytes(std::span(text));
    return {bytes.begin(), bytes.end()};
}

} // namespace support
