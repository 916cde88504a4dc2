#include "examples/lander/files.hpp"

#include "shipped_pilot.hpp"

#include <tactica/adapters/json.hpp>

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace lander {
namespace {

namespace neat = tactica::neat;

/// pilot.json has its curve in pilot.curve.csv.
std::filesystem::path curve_path(const std::string& pilot_path) {
    return std::filesystem::path(pilot_path).replace_extension(".curve.csv");
}

/// The heading, and any other line that is not three numbers, is passed over.
std::vector<Progress> read_curve(std::istream& text) {
    std::vector<Progress> curve;
    for (std::string line; std::getline(text, line);) {
        std::istringstream fields(line);
        int generation = 0;
        char comma = 0;
        Progress progress;
        if (fields >> generation >> comma >> progress.best >> comma >> progress.mean)
            curve.push_back(progress);
    }
    return curve;
}

} // namespace

tactica::Result<Pilot> shipped_pilot(bool is_3d, bool has_asteroids) {
    const ShippedText& with_radar = is_3d ? shipped::pilot_3d_asteroids : shipped::pilot_asteroids;
    const ShippedText& text = has_asteroids ? with_radar : shipped::pilot;
    const auto genome = neat::from_json<neat::Genome>(text.genome);
    if (!genome) return genome.error();
    std::istringstream curve(text.curve);
    return Pilot{*genome, read_curve(curve)};
}

tactica::Result<Pilot> load_pilot(const std::string& path) {
    const auto genome = neat::load_json<neat::Genome>(path);
    if (!genome) return genome.error();
    std::ifstream curve(curve_path(path));
    return Pilot{*genome, read_curve(curve)};
}

tactica::Result<> save_pilot(const std::string& path, const Pilot& pilot) {
    if (const auto saved = neat::save_json(path, pilot.genome); !saved) return saved;
    std::ofstream curve(curve_path(path), std::ios::binary);
    curve << "generation,best,mean\n";
    for (std::size_t i = 0; i < pilot.curve.size(); ++i) {
        curve << i + 1 << ',' << pilot.curve[i].best << ',' << pilot.curve[i].mean << '\n';
    }
    curve.close();
    if (curve) return {};
    tactica::Error error;
    std::snprintf(error.message, sizeof error.message, "cannot write %s", curve_path(path).string().c_str());
    return error;
}

tactica::Result<neat::Population> load_checkpoint(const std::string& path) {
    return neat::load_json<neat::Population>(path);
}

tactica::Result<> save_checkpoint(const std::string& path, const neat::Population& population) {
    return neat::save_json(path, population);
}

} // namespace lander
