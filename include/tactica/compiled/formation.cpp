#include <tactica/compiled/begin.hpp>

#include <tactica/formation/army.ipp>
#include <tactica/formation/assignment.ipp>
#include <tactica/formation/formation.ipp>
#include <tactica/formation/layout.ipp>
#include <tactica/formation/selection.ipp>
