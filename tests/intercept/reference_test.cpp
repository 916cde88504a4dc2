// The solvers against times of impact worked out to 50 digits; see data/README.md.

#include "batching.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

namespace {

struct Row {
    std::string text;
    /// Without the kind. "none" reads as -1.
    std::vector<double> numbers;
};

std::vector<Row> read_rows(const std::string& name) {
    std::ifstream file(std::string(TACTICA_SOURCE_DIRECTORY) + "/tests/intercept/data/" + name);
    std::vector<Row> rows;
    std::string line;
    std::getline(file, line);
    while (std::getline(file, line)) {
        Row row{line, {}};
        std::istringstream cells(line.substr(line.find(',') + 1));
        for (std::string cell; std::getline(cells, cell, ',');)
            row.numbers.push_back(cell == "none" ? -1 : std::stod(cell));
        rows.push_back(row);
    }
    return rows;
}

template <class Vec>
intercept::Problem<Vec> problem_in(const Row& row) {
    const auto vector_at = [&](std::size_t i) {
        return flying::narrowed<Vec>({row.numbers[i], row.numbers[i + 1], row.numbers[i + 2]});
    };
    return {.shooter = vector_at(0),
            .target = vector_at(3),
            .target_velocity = vector_at(6),
            .speed = static_cast<typename Vec::value_type>(row.numbers[9]),
            .gravity = row.numbers.size() > 12 ? vector_at(10) : Vec(0)};
}

/// `column` holds the time, and the next one its tolerance.
template <class Vec>
void check_shot(const Row& row, std::size_t column, const intercept::Shot<Vec>* shot) {
    const double time = row.numbers[column];
    CHECK((shot != nullptr) == (time >= 0));
    if (shot == nullptr || time < 0) return;
    const double tolerance = row.numbers[column + 1] * (sizeof(shot->time) == 4 ? 1 : 1e-7);
    CHECK(std::abs(static_cast<double>(shot->time) - time) <= tolerance * time);
    CHECK(flying::hits(problem_in<Vec>(row), *shot));
}

template <class Vec>
void check_row(const Row& row) {
    INFO(row.text);
    const bool is_ballistic = row.numbers.size() > 12;
    const auto problem = problem_in<Vec>(row);
    const auto shot = intercept::solve(problem);
    const auto shots = intercept::solve_all(problem);
    check_shot(row, is_ballistic ? 13 : 10, shot ? &*shot : nullptr);
    check_shot(row, is_ballistic ? 13 : 10, shots.empty() ? nullptr : &shots[0]);
    if (is_ballistic) check_shot(row, 15, shots.size() > 1 ? &shots[1] : nullptr);
}

} // namespace

TEST_CASE("every reference row is solved in float and double, and alike in a batch") {
    for (const std::string name : {"intercept_linear.csv", "intercept_ballistic.csv"}) {
        const auto rows = read_rows(name);
        CHECK(rows.size() >= 400);
        std::vector<intercept::Problem<glm::vec3>> problems;
        for (const Row& row : rows) {
            problems.push_back(problem_in<glm::vec3>(row));
            check_row<glm::vec3>(row);
            check_row<glm::dvec3>(row);
        }
        batching::check_against_singles(problems);
    }
}

TEST_CASE("the reference rows that lie in a plane are solved in 2D") {
    int planar = 0;
    for (Row row : read_rows("intercept_linear.csv")) {
        for (std::size_t flat = 0; flat < 3; ++flat) {
            if (row.numbers[flat] != row.numbers[3 + flat] || row.numbers[6 + flat] != 0) continue;
            for (std::size_t first = 0; first < 9; first += 3)
                std::swap(row.numbers[first + flat], row.numbers[first + 2]);
            check_row<glm::vec2>(row);
            check_row<glm::dvec2>(row);
            ++planar;
            break;
        }
    }
    CHECK(planar >= 40);
}
