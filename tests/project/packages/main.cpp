// Built with flags that fuse multiply-adds, so the self-check passes only if lockstep's flags came with the
// package. Without EXPECT_LOCKSTEP it is the control, which shows that the check fails without them.

#include <tactica/core/lockstep.hpp>
#include <tactica/core/vector.hpp>

#include <cstdio>

static_assert(tactica::GlmVector<glm::vec2>);

int main() {
    const tactica::Result<> verdict = tactica::lockstep::self_check();
    std::puts(verdict ? "the self-check passes" : verdict.error().message);
#if defined(EXPECT_LOCKSTEP)
    return verdict && tactica::lockstep::enabled ? 0 : 1;
#elif defined(__FMA__) || defined(__ARM_FEATURE_FMA)
    return verdict || tactica::lockstep::enabled ? 1 : 0;
#else
    std::puts("this CPU cannot fuse, so the check proves nothing");
    return tactica::lockstep::enabled ? 1 : 0;
#endif
}
