#include <tactica/compiled/begin.hpp>

#include <tactica/intercept/batch.ipp>

TACTICA_DETAIL_FOR_EACH_VECTOR(tactica::intercept::BatchSolver);
