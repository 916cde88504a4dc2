#pragma once

// From a JSON document to structs. nlohmann/json aborts on a wrong type and wraps a number that does not fit,
// so both are checked before each read.

#include <tactica/adapters/json/text.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/neat/detail/settings_rules.hpp>

#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace TACTICA_NAMESPACE::neat::detail {

/// Whole numbers above this are written as strings, since many tools read every number as a double.
inline constexpr std::uint64_t largest_exact_integer = std::uint64_t{1} << 53;

/// Keeps the first fault, with the path to the value at fault.
class JsonReader {
public:
    struct Rules {
        bool allows_missing_keys = false;
        bool allows_unknown_keys = false;
    };

    explicit JsonReader(const Rules& rules) noexcept : rules_(rules) {}

    /// The version of the format that the field lists are asked for from now on.
    void set_version(std::uint32_t version) noexcept { version_ = version; }

    [[nodiscard]] const Result<>& result() const noexcept { return result_; }

    template <class T>
    void read(const json::Value& from, T& to) {
        if constexpr (std::is_same_v<T, bool>) {
            if (expect(from.is_boolean(), from, "true or false")) to = from.get<bool>();
        } else if constexpr (std::is_same_v<T, std::string>) {
            if (expect(from.is_string(), from, "a string")) to = from.get<std::string>();
        } else if constexpr (std::is_enum_v<T>) {
            to = static_cast<T>(choice(from, names_of(to)));
        } else if constexpr (std::is_integral_v<T>) {
            read_integer(from, to);
        } else if constexpr (std::is_floating_point_v<T>) {
            read_real(from, to);
        } else if constexpr (is_optional<T>) {
            if (!from.is_null()) read(from, to.emplace());
        } else if constexpr (is_list<T>) {
            read_list(from, to);
        } else {
            read_object(from, to);
        }
    }

    template <class T>
    void read_member(const json::Value& object, std::string_view key, T& to) {
        if (!result_) return;
        path_.push_back({.key = key});
        if (const auto member = object.find(std::string(key)); member != object.end()) {
            read(*member, to);
        } else if (!rules_.allows_missing_keys) {
            fail(" is missing");
        }
        path_.pop_back();
    }

private:
    /// A key, or an index if there is none.
    struct Step {
        std::string_view key{};
        std::size_t index = 0;
    };

    template <class... Parts>
    void fail(const Parts&... complaint) {
        if (!result_) return;
        std::string place;
        for (const Step& step : path_) {
            if (step.key.empty()) {
                place.append("[").append(std::to_string(step.index)).append("]");
            } else {
                place.append(place.empty() ? "" : ".").append(step.key);
            }
        }
        result_ = make_error(place, complaint...);
    }

    template <class... Parts>
    bool expect(bool holds, const json::Value& found, const Parts&... wanted) {
        if (holds) return true;
        std::string shown = found.is_object() ? "an object" : "an array";
        if (found.is_string()) {
            shown = std::string("\"").append(json::excerpt(found.get_ref<const std::string&>())).append("\"");
        } else if (found.is_primitive()) {
            shown = found.dump();
        }
        fail(" must be ", wanted..., ", got ", shown);
        return false;
    }

    std::size_t choice(const json::Value& from, std::span<const std::string_view> names) {
        for (std::size_t i = 0; i < names.size() && from.is_string(); ++i) {
            if (from.get_ref<const std::string&>() == names[i]) return i;
        }
        expect(false, from, "a known name, such as \"", names[0], "\" or \"", names[1], "\"");
        return 0;
    }

    struct Integer {
        std::uint64_t size = 0;
        bool is_negative = false;
    };

    [[nodiscard]] static std::optional<Integer> integer_in(const json::Value& from, bool may_be_text) {
        if (from.is_number_unsigned()) return Integer{from.get<std::uint64_t>()};
        if (from.is_number()) {
            const auto number = from.get<double>();
            if (std::floor(number) != number ||
                std::abs(number) > static_cast<double>(largest_exact_integer)) {
                return std::nullopt;
            }
            return Integer{static_cast<std::uint64_t>(std::abs(number)), number < 0};
        }
        if (!may_be_text || !from.is_string()) return std::nullopt;
        const auto& digits = from.get_ref<const std::string&>();
        Integer integer;
        const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), integer.size);
        if (fault != std::errc() || end != digits.data() + digits.size()) return std::nullopt;
        return integer;
    }

    template <class T>
    void read_integer(const json::Value& from, T& to) {
        constexpr T top = (std::numeric_limits<T>::max)();
        constexpr T bottom = std::is_signed_v<T> ? T(0) - top : 0;
        const std::optional<Integer> integer = integer_in(from, std::is_same_v<T, std::uint64_t>);
        const bool fits = integer && integer->size <= static_cast<std::uint64_t>(top) &&
                          (std::is_signed_v<T> || !integer->is_negative);
        if (!expect(fits, from, "a whole number from ", bottom, " to ", top)) return;
        to = static_cast<T>(integer->is_negative ? 0 - integer->size : integer->size);
    }

    template <class T>
    void read_real(const json::Value& from, T& to) {
        constexpr auto top = static_cast<double>((std::numeric_limits<T>::max)());
        if (expect(from.is_number(), from, "a number") &&
            expect(std::abs(from.get<double>()) <= top, from, "at most ", top, " in size")) {
            to = static_cast<T>(from.get<double>());
        }
    }

    template <class T>
    void read_list(const json::Value& from, StdVector<T>& to) {
        if (!expect(from.is_array(), from, "an array")) return;
        to.clear();
        for (std::size_t i = 0; i < from.size() && result_; ++i) {
            path_.push_back({.index = i});
            read(from[i], to.emplace_back());
            path_.pop_back();
        }
    }

    template <class T>
    void read_object(const json::Value& from, T& to) {
        if (!expect(from.is_object(), from, "an object")) return;
        for (auto member = from.begin(); member != from.end() && !rules_.allows_unknown_keys; ++member) {
            bool is_known = false;
            list_fields(
                std::as_const(to),
                [&](std::string_view key, const auto&) { is_known = is_known || key == member.key(); },
                version_);
            if (!is_known) {
                return fail(path_.empty() ? "there is" : " has", " no key named \"",
                            json::excerpt(member.key()), "\"");
            }
        }
        list_fields(to, [&](std::string_view key, auto& field) { read_member(from, key, field); }, version_);
    }

    Rules rules_;
    std::uint32_t version_ = 1;
    StdVector<Step> path_;
    Result<> result_;
};

} // namespace TACTICA_NAMESPACE::neat::detail
