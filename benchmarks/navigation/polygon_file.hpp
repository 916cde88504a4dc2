#pragma once

#include <tactica/navigation.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

namespace bench {

inline constexpr const char* shared_mesh_file = "meshes/scene_mp_2p_01.mesh";

/// The walkable faces of a mesh in Polyanya's format 3.
[[nodiscard]] inline tactica::Result<tactica::navigation::Mesh>
read_polygon_file(const std::filesystem::path& path) {
    std::ifstream file(path);
    std::string kind;
    int version = 0;
    std::size_t vertex_count = 0;
    std::size_t face_count = 0;
    file >> kind >> version >> vertex_count >> face_count;
    std::vector<glm::vec2> vertices;
    for (glm::vec2 vertex(0); vertices.size() < vertex_count && file >> vertex.x >> vertex.y;)
        vertices.push_back(vertex);
    std::vector<std::uint32_t> indices;
    std::vector<std::uint32_t> counts;
    for (std::size_t face = 0; face < face_count && file; ++face) {
        bool is_walkable = false;
        std::uint32_t count = 0;
        file >> is_walkable >> count;
        if (is_walkable) counts.push_back(count);
        for (std::uint32_t corner = 0, index = 0; corner < count && file >> index; ++corner) {
            if (is_walkable) indices.push_back(index - 1);
        }
        std::string neighbours;
        std::getline(file, neighbours);
    }
    if (!file || kind != "mesh" || version != 3) return tactica::make_error("cannot read ", path.string());
    return tactica::navigation::Mesh::from_polygons(
        {.vertices = vertices, .indices = indices, .corner_counts = counts});
}

} // namespace bench
