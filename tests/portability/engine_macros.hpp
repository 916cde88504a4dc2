#pragma once

// What an engine's file has seen before it includes Tactica: the standard library and other packages, then
// the macros of Windows, X11 and Unreal. The system's own header comes first where there is one.

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <bitset>
#include <charconv>
#include <chrono>
#include <cmath>
#include <filesystem>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <numbers>
#include <numeric>
#include <optional>
#include <queue>
#include <set>
#include <span>
#include <string>
#include <thread>
#include <vector>

#if __has_include(<nlohmann/json.hpp>)
#include <nlohmann/json.hpp>
#endif

#if __has_include(<windows.h>)
#include <windows.h>
#undef near
#undef far
#undef small
#undef interface
#undef TEXT
#elif __has_include(<X11/Xutil.h>)
#include <X11/Xutil.h>
#endif

// NOLINTBEGIN(bugprone-macro-parentheses)
#define min(a, b) this is a macro on Windows
#define max(a, b) this is a macro on Windows
#define near this is a macro on Windows
#define far this is a macro on Windows
#define small this is a macro on Windows
#define hyper this is a macro on Windows
#define interface this is a macro on Windows

#ifndef X_PROTOCOL
#define Status this is a macro in X11
#define None this is a macro in X11
#define Success this is a macro in X11
#define Bool this is a macro in X11
#define Always this is a macro in X11
#endif

#define check(condition) this is a macro in Unreal
#define verify(condition) this is a macro in Unreal
#define ensure(condition) this is a macro in Unreal
#define TEXT(text) this is a macro in Unreal
#define PI this is a macro in Unreal
#define DELTA this is a macro in Unreal
// NOLINTEND(bugprone-macro-parentheses)
