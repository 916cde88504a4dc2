// The whole library after the macros that Windows, X11 and Unreal define. An engine has included the standard
// headers by then; what matters is that Tactica and the GLM headers it picks survive.

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <vector>

// NOLINTBEGIN(bugprone-macro-parentheses)
#define min(a, b) this is a macro on Windows
#define max(a, b) this is a macro on Windows
#define near this is a macro on Windows
#define far this is a macro on Windows
#define small this is a macro on Windows
#define interface this is a macro on Windows
#define Status this is a macro in X11
#define None this is a macro in X11
#define Success this is a macro in X11
#define Bool this is a macro in X11
#define Always this is a macro in X11
#define Convex this is a macro in X11
#define Complex this is a macro in X11
#define Above this is a macro in X11
#define Below this is a macro in X11
#define check(condition) this is a macro in Unreal
#define verify(condition) this is a macro in Unreal
#define ensure(condition) this is a macro in Unreal
#define PI this is a macro in Unreal
// NOLINTEND(bugprone-macro-parentheses)

#include <tactica/tactica.hpp>

int main() {
    return tactica::intercept::solve<glm::vec2>({.target = {3, 4}, .speed = 5}) ? 0 : 1;
}
