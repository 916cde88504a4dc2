// The whole library after an engine's macros. It is linked with a file for each header alone.

#include "tests/portability/engine_macros.hpp"

#include <tactica/tactica.hpp>

int main() {
    const tactica::intercept::Problem<glm::vec2> problem{.target = glm::vec2(3, 4), .speed = 5};
    return tactica::intercept::solve(problem) ? 0 : 1;
}
