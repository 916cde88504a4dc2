#pragma once

// Each file of the compiled library includes this first.

#ifndef TACTICA_COMPILED
#error "define TACTICA_COMPILED for this file, and for every file that includes Tactica"
#endif

#define TACTICA_DETAIL_COMPILING

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name
/// Instantiates a class template for each GlmVector.
#define TACTICA_DETAIL_FOR_EACH_VECTOR(Class)                                                                \
    template class Class<glm::vec2>;                                                                         \
    template class Class<glm::vec3>;                                                                         \
    template class Class<glm::dvec2>;                                                                        \
    template class Class<glm::dvec3>
// NOLINTEND(bugprone-macro-parentheses)
