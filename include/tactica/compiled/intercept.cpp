#include <tactica/compiled/begin.hpp>

#include <tactica/intercept/batch.ipp>
#include <tactica/intercept/through.ipp>

TACTICA_DETAIL_FOR_EACH_VECTOR(tactica::intercept::BatchSolver);
TACTICA_DETAIL_FOR_EACH_VECTOR(tactica::intercept::detail::Through);
