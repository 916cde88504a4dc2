#pragma once

#include <tactica/core/config.hpp>

#include <cstddef>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

namespace TACTICA_NAMESPACE {

template <class Signature>
class FunctionRef;

/// A callable lent for the length of a call, or nothing. A function, or a lambda that captures a few
/// references, is copied in; anything else is referred to and must outlive this.
template <class Return, class... Arguments>
class FunctionRef<Return(Arguments...)> {
public:
    FunctionRef() noexcept = default;

    template <class Callable>
        requires(!std::is_same_v<std::remove_cvref_t<Callable>, FunctionRef> &&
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

    explicit operator bool() const noexcept { return call_ != nullptr; }

    Return operator()(Arguments... arguments) const {
        TACTICA_ASSERT(call_ != nullptr);
        return call_(storage_, std::forward<Arguments>(arguments)...);
    }

private:
    static constexpr std::size_t capacity = 4 * sizeof(void*);

    template <class Value>
    static constexpr bool fits_inside =
        sizeof(Value) <= capacity && alignof(Value) <= alignof(void*) &&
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

    alignas(void*) unsigned char storage_[capacity] = {}; // NOLINT(*-avoid-c-arrays): raw storage
    Return (*call_)(const void*, Arguments...) = nullptr;
};

} // namespace TACTICA_NAMESPACE
