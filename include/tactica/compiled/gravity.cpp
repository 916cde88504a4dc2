#include <tactica/compiled/begin.hpp>

#include <tactica/gravity/field.ipp>

TACTICA_DETAIL_FOR_EACH_VECTOR(tactica::gravity::Field);
