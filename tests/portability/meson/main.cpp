#include <tactica/core/lockstep.hpp>

#include <cstdio>

int main() {
    const tactica::Result<> verdict = tactica::lockstep::self_check();
    if (!verdict) std::puts(verdict.error().message);
    return verdict && tactica::lockstep::enabled ? 0 : 1;
}
