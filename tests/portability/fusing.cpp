// Built with contraction on, which the self-check must notice.

#include <tactica/core/lockstep.hpp>

#include <cstdio>
#include <string_view>

int main() {
    const tactica::Result<> verdict = tactica::lockstep::self_check();
    std::printf("self-check: %s\n", verdict ? "passed" : verdict.error().message);
    return std::string_view(verdict.error().message).find("fused") == std::string_view::npos ? 1 : 0;
}
