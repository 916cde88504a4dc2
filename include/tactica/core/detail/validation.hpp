#pragma once

#include <tactica/core/result.hpp>
#include <tactica/core/vector.hpp>

#include <cstddef>
#include <string_view>
#include <type_traits>

namespace TACTICA_NAMESPACE::detail {

/// Runs a chain of requirements and keeps the first that fails, so that every module words errors alike:
/// `return Validation().above("radius", radius, 0).within("share", share, 0, 1).result();`
/// Each numeric requirement also refuses NaN and infinity.
class Validation {
public:
    template <class... Parts>
    Validation& that(bool holds, const Parts&... complaint) noexcept {
        if (!holds && result_) result_ = make_error(complaint...);
        return *this;
    }

    Validation& passes(const Result<>& other) noexcept {
        if (result_ && !other) result_ = other;
        return *this;
    }

    template <class T>
    Validation& finite(std::string_view name, const T& value) noexcept {
        if constexpr (GlmVector<T>) {
            return that(detail::is_finite(value), name, " must be finite");
        } else {
            return that(usable(value), name, " must be finite, got ", value);
        }
    }

    template <class T>
    Validation& above(std::string_view name, const T& value, std::type_identity_t<T> bound) noexcept {
        finite(name, value);
        return that(usable(value) && value > bound, name, " must be above ", bound, ", got ", value);
    }

    template <class T>
    Validation& at_least(std::string_view name, const T& value, std::type_identity_t<T> bound) noexcept {
        finite(name, value);
        return that(usable(value) && value >= bound, name, " must be at least ", bound, ", got ", value);
    }

    template <class T>
    Validation& at_most(std::string_view name, const T& value, std::type_identity_t<T> bound) noexcept {
        finite(name, value);
        return that(usable(value) && value <= bound, name, " must be at most ", bound, ", got ", value);
    }

    template <class T>
    Validation& within(std::string_view name, const T& value, std::type_identity_t<T> low,
                       std::type_identity_t<T> high) noexcept {
        return that(usable(value) && value >= low && value <= high, name, " must be from ", low, " to ", high,
                    ", got ", value);
    }

    /// For an enum numbered from 0 to `last`, which a data-driven game may fill from a file.
    template <class Enum>
    Validation& known(std::string_view name, Enum value, Enum last) noexcept {
        return within(name, static_cast<long long>(value), 0, static_cast<long long>(last));
    }

    /// A view that must be given, with one element for each of `count` entities.
    template <class AnyView>
    Validation& length(std::string_view name, const AnyView& elements, std::size_t count) noexcept {
        require_even_axes(name, elements);
        return that(elements.is_uniform() || elements.size() == count, name, " must have ", count,
                    " elements, got ", elements.size());
    }

    template <class AnyView>
    Validation& length_if_given(std::string_view name, const AnyView& elements, std::size_t count) noexcept {
        return elements.is_given() ? length(name, elements, count) : *this;
    }

    /// The view whose size says how many entities there are, which one shared value cannot.
    template <class AnyView>
    Validation& counts(std::string_view name, const AnyView& elements, std::size_t limit) noexcept {
        require_even_axes(name, elements);
        that(!elements.is_uniform(), name, " must be a view with one element per entity, not one value");
        return that(elements.size() <= limit, name, " must have at most ", limit, " elements, got ",
                    elements.size());
    }

    [[nodiscard]] const Result<>& result() const noexcept { return result_; }

private:
    template <class AnyView>
    void require_even_axes(std::string_view name, const AnyView& elements) noexcept {
        if constexpr (requires { elements.is_ragged_; }) {
            that(!elements.is_ragged_, "the arrays of the axes of ", name, " must be equally long");
        }
    }

    template <class T>
    static bool usable(const T& value) noexcept {
        if constexpr (std::is_floating_point_v<T>) {
            return detail::is_finite(value);
        } else {
            return true;
        }
    }

    Result<> result_;
};

} // namespace TACTICA_NAMESPACE::detail
