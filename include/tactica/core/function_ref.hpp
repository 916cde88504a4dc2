#pragma once

#include <tactica/core/config.hpp>

#include <cstddef>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

namespace TACTICA_NAMESPACE {

/// A callable lent for the length of a call. `Signature` is a function type, such as `bool(int)`.
template <class Signature>
class FunctionRef;
template <class Signature>
class Callback;

TACTICA_DETAIL_BEGIN_PADDED
/// A callable lent for the length of a call, or nothing. A function, or a lambda that captures up to four
/// references or numbers and is not mutable, is copied in; anything else is referred to and must outlive
/// this.
template <class Return, class... Arguments>
class FunctionRef<Return(Arguments...)> {
public:
    FunctionRef() noexcept = default;

    /// A null function pointer gives an empty one.
    template <class Callable>
    // Clang 14 tries `void&` for a designated initialiser that is meant for another overload. Only that type
    // fails the first test.
        requires(!std::is_reference_v<std::remove_reference_t<Callable>> &&
                 !std::is_base_of_v<FunctionRef, std::remove_cvref_t<Callable>> &&
                 std::is_invocable_r_v<Return, Callable&, Arguments...>)
    FunctionRef(Callable&& callable) noexcept { // NOLINT(bugprone-forwarding-reference-overload): constrained
        using Value = std::decay_t<Callable>;
        if constexpr (fits_inside<Value>) {
            hold<Value>(callable);
        } else {
            hold([target = std::addressof(callable)](Arguments... arguments) -> decltype(auto) {
                return (*target)(std::forward<Arguments>(arguments)...);
            });
        }
    }

    /// Whether it holds a callable.
    explicit operator bool() const noexcept { return call_ != nullptr; }

    /// Calls it. It must not be empty.
    Return operator()(Arguments... arguments) const {
        TACTICA_ASSERT(call_ != nullptr);
        return call_(storage_, std::forward<Arguments>(arguments)...);
    }

private:
    template <class>
    friend class Callback;

    // Not counted in pointers, or what is copied on one platform would dangle on another.
    static constexpr std::size_t capacity = 32;
    static constexpr std::size_t alignment = 8;

    template <class Value>
    static constexpr bool fits_inside =
        sizeof(Value) <= capacity && alignof(Value) <= alignment &&
        std::is_trivially_copy_constructible_v<Value> && std::is_trivially_destructible_v<Value> &&
        std::is_invocable_r_v<Return, const Value&, Arguments...>;

    template <class Value>
    void hold(const Value& callable) noexcept {
        if constexpr (std::is_pointer_v<Value>) {
            if (callable == nullptr) return;
        }
        ::new (static_cast<void*>(storage_)) Value(callable);
        call_ = [](const void* held, Arguments... arguments) {
            return static_cast<Return>(
                (*static_cast<const Value*>(held))(std::forward<Arguments>(arguments)...));
        };
    }

    alignas(alignment) unsigned char storage_[capacity] = {}; // NOLINT(*-avoid-c-arrays): raw storage
    Return (*call_)(const void*, Arguments...) = nullptr;
};
TACTICA_DETAIL_END_PADDED

/// A FunctionRef as a field. The struct may outlive the statement that fills it, so it takes no temporary
/// that it would have to refer to.
template <class Signature>
class Callback : public FunctionRef<Signature> {
    using Base = FunctionRef<Signature>;

    template <class Callable>
    static constexpr bool would_dangle =
        !std::is_lvalue_reference_v<Callable> && !Base::template fits_inside<std::decay_t<Callable>>;

public:
    Callback() noexcept = default;
    /// Whatever `other` refers to must outlive the struct.
    Callback(const Base& other) noexcept : Base(other) {}

    /// Takes a callable that is copied in, or a variable that outlives the struct.
    template <class Callable>
        requires(!std::is_base_of_v<Base, std::decay_t<Callable>> &&
                 std::is_constructible_v<Base, Callable> && !would_dangle<Callable>)
    Callback(Callable&& callable) noexcept // NOLINT(bugprone-forwarding-reference-overload): constrained
        : Base(std::forward<Callable>(callable)) {}

    template <class Callable>
        requires(!std::is_base_of_v<Base, std::decay_t<Callable>> &&
                 std::is_constructible_v<Base, Callable> && would_dangle<Callable>)
    // NOLINTNEXTLINE(bugprone-forwarding-reference-overload): constrained
    Callback(Callable&& callable) = delete; // Keep it in a variable that outlives the struct.
};

} // namespace TACTICA_NAMESPACE
