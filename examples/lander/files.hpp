#pragma once

// A pilot on disk: its genome as JSON, and beside it its training curve as CSV.

#include <tactica/core/result.hpp>
#include <tactica/neat/population.hpp>

#include <string>
#include <vector>

namespace lander {

struct Progress {
    double best = 0;
    double mean = 0;
};

struct Pilot {
    tactica::neat::Genome genome{};
    /// One entry for each generation; empty if the CSV file is missing.
    std::vector<Progress> curve{};
};

/// The one for such a world. Without asteroids, one pilot serves 2D and 3D.
[[nodiscard]] tactica::Result<Pilot> shipped_pilot(bool is_3d, bool has_asteroids);
[[nodiscard]] tactica::Result<Pilot> load_pilot(const std::string& path);
[[nodiscard]] tactica::Result<> save_pilot(const std::string& path, const Pilot& pilot);

[[nodiscard]] tactica::Result<tactica::neat::Population> load_checkpoint(const std::string& path);
[[nodiscard]] tactica::Result<> save_checkpoint(const std::string& path,
                                                const tactica::neat::Population& population);

} // namespace lander
