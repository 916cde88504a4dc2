// With UNKNOWN_VECTOR this must not compile, and the compiler must say what to do.

#include <tactica/core/vector.hpp>
#include <tactica/core/view.hpp>

#include <span>

struct Place {
#ifdef UNKNOWN_VECTOR
    float east, north;
#else
    float x, y;
#endif
};

tactica::View<glm::vec2> view_of(std::span<Place> places) {
    return places;
}
