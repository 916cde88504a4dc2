#pragma once

// Reads the grid maps of the Moving AI benchmarks (Sturtevant, 2012).

#include <tactica/core/result.hpp>

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace example {

struct GridMap {
    static constexpr int largest_side = 8192;

    int width = 0;
    int height = 0;
    /// By rows from the top; 1 where walkable.
    std::vector<std::uint8_t> walkable{};

    /// Everything outside the map is blocked.
    [[nodiscard]] bool is_walkable(int x, int y) const {
        if (x < 0 || y < 0 || x >= width || y >= height) return false;
        return walkable[static_cast<std::size_t>(y) * static_cast<std::size_t>(width) +
                        static_cast<std::size_t>(x)] != 0;
    }
};

namespace grid_map_detail {

using tactica::make_error;

[[nodiscard]] inline std::string_view trimmed(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t");
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(" \t") + 1 - first);
}

/// The lines that are not blank, trimmed, whichever way they end.
struct Lines {
    std::string_view rest;
    int number = 0;

    /// Empty at the end of the text.
    std::string_view next() {
        while (!rest.empty()) {
            std::size_t length = 0;
            while (length < rest.size() && rest[length] != '\n' && rest[length] != '\r') ++length;
            const std::string_view line = trimmed(rest.substr(0, length));
            rest.remove_prefix(length);
            if (rest.starts_with('\r')) rest.remove_prefix(1);
            if (rest.starts_with('\n')) rest.remove_prefix(1);
            ++number;
            if (!line.empty()) return line;
        }
        return {};
    }
};

[[nodiscard]] inline tactica::Result<> read_header(Lines& lines, GridMap& map) {
    if (!lines.next().starts_with("type")) {
        return make_error("line ", lines.number > 0 ? lines.number : 1, ": a map starts with 'type octile'");
    }
    for (std::string_view line = lines.next(); line != "map"; line = lines.next()) {
        const std::string_view name = line.substr(0, line.find_first_of(" \t"));
        if (name != "width" && name != "height") {
            return make_error("line ", lines.number, ": expected 'height', 'width' or 'map'");
        }
        int& side = name == "width" ? map.width : map.height;
        if (side != 0) return make_error("line ", lines.number, ": ", name, " is given twice");
        const std::string_view value = trimmed(line.substr(name.size()));
        const auto [end, failure] = std::from_chars(value.data(), value.data() + value.size(), side);
        if (failure != std::errc() || end != value.data() + value.size() || side < 1 ||
            side > GridMap::largest_side) {
            return make_error("line ", lines.number, ": ", name, " must be a whole number from 1 to ",
                              GridMap::largest_side);
        }
    }
    if (map.width == 0 || map.height == 0) {
        return make_error("line ", lines.number, ": ", map.width == 0 ? "width" : "height",
                          " must come before 'map'");
    }
    return {};
}

[[nodiscard]] inline tactica::Result<> read_row(std::string_view row, int line, GridMap& map) {
    for (std::size_t column = 0; column < row.size(); ++column) {
        const char cell = row[column];
        const bool is_walkable = cell == '.' || cell == 'G' || cell == 'S';
        if (!is_walkable && cell != '@' && cell != 'O' && cell != 'T' && cell != 'W') {
            return make_error("line ", line, ", cell ", column + 1, ": expected one of . G S @ O T W");
        }
        map.walkable.push_back(is_walkable ? 1 : 0);
    }
    if (row.size() == static_cast<std::size_t>(map.width)) return {};
    return make_error("line ", line, ": expected ", map.width, " cells, got ", row.size());
}

} // namespace grid_map_detail

/// `.`, `G` and `S` are walkable; `@`, `O`, `T` and `W` are not. An error names the line.
[[nodiscard]] inline tactica::Result<GridMap> parse_grid_map(std::string_view text) {
    using tactica::make_error;
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
        return make_error("line 1: the map is UTF-16; save it as UTF-8 or ASCII");
    }
    if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
    grid_map_detail::Lines lines{text};
    GridMap map;
    if (const auto header = grid_map_detail::read_header(lines, map); !header) return header.error();
    for (int y = 0; y < map.height; ++y) {
        const std::string_view row = lines.next();
        if (row.empty())
            return make_error("line ", lines.number, ": the map ends after ", y, " of ", map.height, " rows");
        if (const auto read = grid_map_detail::read_row(row, lines.number, map); !read) return read.error();
    }
    if (!lines.next().empty())
        return make_error("line ", lines.number, ": the map has more than ", map.height, " rows");
    return map;
}

/// An error names the cause, then the file.
[[nodiscard]] inline tactica::Result<GridMap> read_grid_map(const std::filesystem::path& path) {
    using tactica::make_error;
    constexpr std::size_t most_bytes = std::size_t{GridMap::largest_side + 64} * GridMap::largest_side;
    std::error_code ignored;
    std::ifstream file(path, std::ios::binary);
    if (!file || std::filesystem::is_directory(path, ignored))
        return make_error("cannot read the map ", path.string());
    std::string text;
    std::string block(std::size_t{1} << 16, '\0');
    while (file && text.size() <= most_bytes) {
        file.read(block.data(), static_cast<std::streamsize>(block.size()));
        text.append(block, 0, static_cast<std::size_t>(file.gcount()));
    }
    if (text.size() > most_bytes)
        return make_error("a map may have at most ", most_bytes, " bytes: ", path.string());
    tactica::Result<GridMap> map = parse_grid_map(text);
    if (!map) return make_error(map.error().message, ", in ", path.string());
    return map;
}

} // namespace example
