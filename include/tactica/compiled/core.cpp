#include <tactica/compiled/begin.hpp>

#include <tactica/core/detail/columns/strided_copy.hpp>
#include <tactica/core/simd.ipp>

namespace TACTICA_NAMESPACE::detail {

#define TACTICA_DETAIL_DEFINE_COPY(...) template struct StridedCopy<__VA_ARGS__>;
TACTICA_DETAIL_FOR_USUAL_COPIES(TACTICA_DETAIL_DEFINE_COPY)

} // namespace TACTICA_NAMESPACE::detail
