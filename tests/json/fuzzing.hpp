#pragma once

#include "tests/neat/fuzzing.hpp"

#include <tactica/adapters/json.hpp>

#include <string_view>

namespace neat_support {

inline bool fuzz_json(std::string_view text) {
    if (const auto settings = neat::from_json<neat::Settings>(text)) {
        insist(determinism::must(neat::from_json<neat::Settings>(neat::to_json(*settings))) == *settings,
               "settings load as they were saved");
        return true;
    }
    return exercise_if_loaded(neat::from_json<neat::Population>(text)) ||
           exercise_if_loaded(neat::from_json<neat::Genome>(text)) ||
           exercise_if_loaded(neat::import_neat_python_genome(text));
}

} // namespace neat_support
