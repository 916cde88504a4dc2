#pragma once

// How TACTICA_ON_REFUSAL hears each refusal once; result.hpp includes this only if that macro is defined.
//
// Inside every `detail` namespace, the name `Result` then means the quiet class below, so the library can
// make, reword and drop errors there unheard. The hook is called when an error first enters a public Result,
// and the error is marked, so that passing it on calls nothing. This asks one thing of a module: an error
// that has entered a public Result must reach the user as it is. To reword or drop one, call a `detail`
// function, and keep what it returns in `auto`.

namespace TACTICA_NAMESPACE {
namespace detail {

template <class T = void>
class Result {
    using Public = tactica::Result<T>;

public:
    Result() = default;
    Result(const Error& error) noexcept : held_(Quietly::refuse<Public>(error)) {}

    /// A value, or what a public call returned.
    template <class From>
        requires(!std::same_as<std::remove_cvref_t<From>, Result> &&
                 !std::same_as<std::remove_cvref_t<From>, Error> && std::is_convertible_v<From, Public>)
    Result(From&& from) : held_(std::forward<From>(from)) {} // NOLINT(bugprone-forwarding-reference-overload)

    operator Public() const& { return held_ ? held_ : Public(error()); }
    operator Public() && { return held_ ? std::move(held_) : Public(error()); }

    [[nodiscard]] bool has_value() const noexcept { return held_.has_value(); }
    explicit operator bool() const noexcept { return has_value(); }
    [[nodiscard]] const Error& error() const noexcept { return held_.error(); }

    auto* operator->() noexcept { return &*held_; }
    auto* operator->() const noexcept { return &*held_; }
    auto& operator*() & noexcept { return *held_; }
    auto& operator*() const& noexcept { return *held_; }
    T operator*() && { return *std::move(held_); }

private:
    Public held_;
};

} // namespace detail

// A module's `detail` sees both classes through its using-directive, so each is told which is meant.
// clang-format off
namespace avoidance::detail { using namespace tactica::detail; using tactica::detail::Result; }
namespace boids::detail { using namespace tactica::detail; using tactica::detail::Result; }
namespace combat::detail { using namespace tactica::detail; using tactica::detail::Result; }
namespace detour::detail { using namespace tactica::detail; using tactica::detail::Result; }
namespace formation::detail { using namespace tactica::detail; using tactica::detail::Result; }
namespace gravity::detail { using namespace tactica::detail; using tactica::detail::Result; }
namespace intercept::detail { using namespace tactica::detail; using tactica::detail::Result; }
namespace navigation::detail { using namespace tactica::detail; using tactica::detail::Result; }
namespace neat::detail { using namespace tactica::detail; using tactica::detail::Result; }
namespace rts::detail { using namespace tactica::detail; using tactica::detail::Result; }
// clang-format on

} // namespace TACTICA_NAMESPACE
