#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace bench {

/// For each benchmark that ran, the counters of one repetition.
using Measurements = std::map<std::string, std::map<std::string, double>>;

struct Figure {
    std::string id;
    std::vector<std::string> benchmarks;
    std::function<double(const Measurements&)> value;
};

[[nodiscard]] std::vector<Figure>& figures();

inline constexpr const char* skipped_mark = "skipped: ";

} // namespace bench
