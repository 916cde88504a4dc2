#pragma once

#include <tactica/core/config.hpp>

#include <concepts>
#include <cstddef>
#include <cstdio>
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>

#ifdef TACTICA_ON_REFUSAL
/// To hear every refusal in one place, define TACTICA_ON_REFUSAL as a name, alike in every file, and define
/// this function in one file. It is called once for each refusal, before the refused call returns, on that
/// call's thread. It must not throw, and the message lasts only until it returns.
void TACTICA_ON_REFUSAL(const char* message);
#endif

namespace TACTICA_NAMESPACE {

/// Why a call was refused. The text is held inline, so failing allocates nothing.
struct Error {
    /// Ends in a zero, such as "radius must be above 0, got -4".
    char message[192] = {}; // NOLINT(*-avoid-c-arrays): suits printf, streams and string types alike
};

namespace detail {

/// Makes a refused Result that TACTICA_ON_REFUSAL does not hear.
struct Quietly {
    template <class AnyResult>
    [[nodiscard]] static AnyResult refuse(const Error& error) noexcept {
        return AnyResult(Quietly(), error);
    }
};

#ifdef TACTICA_ON_REFUSAL
/// Calls the hook unless the error is marked as heard, and marks it. The mark is the last byte of the
/// message, behind its closing zero, so that an Error is laid out alike with and without the hook.
[[nodiscard]] inline Error heard(Error error) noexcept {
    constexpr std::size_t mark = sizeof error.message - 1;
    if (error.message[mark] != 0) return error;
    error.message[mark - 1] = 0;
    error.message[mark] = 1;
    ::TACTICA_ON_REFUSAL(error.message);
    return error;
}
#else
[[nodiscard]] inline const Error& heard(const Error& error) noexcept {
    return error; // NOLINT(bugprone-return-const-ref-from-parameter): copied at once
}
#endif

} // namespace detail

/// A value, or the Error that says why there is none.
template <class T = void>
class Result {
public:
    /// Success, with a copy of the value.
    Result(const T& value) : value_(value) {}
    /// Success, with the value moved in.
    Result(T&& value) : value_(std::move(value)) {}
    /// A refusal.
    Result(const Error& error) noexcept : error_(detail::heard(error)) {}

    /// Whether the call succeeded.
    [[nodiscard]] bool has_value() const noexcept { return value_.has_value(); }
    /// The same as `has_value`.
    explicit operator bool() const noexcept { return has_value(); }

    /// The value, which must be there.
    T* operator->() noexcept { return held(*this); }
    const T* operator->() const noexcept { return held(*this); }
    /// The value, which must be there.
    T& operator*() & noexcept { return *held(*this); }
    const T& operator*() const& noexcept { return *held(*this); }
    /// By value, so that a loop over `*call()` does not dangle.
    T operator*() && { return std::move(*held(*this)); }

    /// Its message is empty when there is a value.
    [[nodiscard]] const Error& error() const noexcept { return error_; }

private:
    friend struct detail::Quietly;
    Result(detail::Quietly /*tag*/, const Error& error) noexcept : error_(error) {}

    static auto* held(auto& self) noexcept {
        TACTICA_ASSERT(self.value_.has_value());
        return &*self.value_;
    }

    std::optional<T> value_;
    Error error_;
};

/// Success, or the Error that says what was refused.
template <>
class Result<void> {
public:
    Result() noexcept = default;
    /// A refusal.
    Result(const Error& error) noexcept : error_(detail::heard(error)) {}

    /// Whether the call succeeded.
    [[nodiscard]] bool has_value() const noexcept { return !error_.has_value(); }
    /// The same as `has_value`.
    explicit operator bool() const noexcept { return has_value(); }

    /// Its message is empty on success.
    [[nodiscard]] const Error& error() const noexcept {
        static constexpr Error no_error;
        return error_ ? *error_ : no_error;
    }

private:
    friend struct detail::Quietly;
    Result(detail::Quietly /*tag*/, const Error& error) noexcept : error_(error) {}

    std::optional<Error> error_;
};

namespace detail {

inline void append(Error& error, std::string_view text) noexcept {
    const std::size_t used = std::string_view(error.message).size();
    text.copy(error.message + used, sizeof error.message - 1 - used);
}

template <class Number>
    requires std::is_arithmetic_v<Number>
void append(Error& error, Number number) noexcept {
    const std::size_t used = std::string_view(error.message).size();
    char* const end = error.message + used;
    const std::size_t room = sizeof error.message - used;
    if constexpr (std::floating_point<Number>) {
        std::snprintf(end, room, "%.7g", static_cast<double>(number));
    } else if constexpr (std::is_signed_v<Number>) {
        std::snprintf(end, room, "%lld", static_cast<long long>(number));
    } else {
        std::snprintf(end, room, "%llu", static_cast<unsigned long long>(number));
    }
}

} // namespace detail

/// Joins text and numbers into an Error, cutting what does not fit.
template <class... Parts>
[[nodiscard]] Error make_error(const Parts&... parts) noexcept {
    Error error;
    (detail::append(error, parts), ...);
    return error;
}

} // namespace TACTICA_NAMESPACE

#ifdef TACTICA_ON_REFUSAL
#include <tactica/core/detail/quiet_result.hpp>
#endif
