#pragma once

// From a JSON document to structs. nlohmann/json aborts on a wrong type and wraps a number that does not fit,
// so both are checked before each read.

#include <tactica/adapters/json/text.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/neat/detail/settings_fields.hpp>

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
    void read(const json::Piece& from, T& to) {
        if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, std::string>) {
            read_plain(from.shallow(), to);
        } else if constexpr (is_optional<T>) {
            if (!from.is_null()) read(from, to.emplace());
        } else if constexpr (is_list<T>) {
            if (from.is_array()) return read_list(from.contents(), to);
            expect(false, from.shallow(), "an array");
        } else {
            if (from.is_object()) return read_object(json::entries_of(from), to);
            expect(false, from.shallow(), "an object");
        }
    }

    template <class T>
    void read_member(const json::Object& object, std::string_view key, T& to) {
        if (!result_) return;
        path_.push_back({.key = key});
        if (const json::Piece* const member = json::find(object, key)) {
            read(*member, to);
        } else if (!rules_.allows_missing_keys) {
            fail(" is missing");
        }
        path_.pop_back();
    }

    template <class T>
    void read_object(const json::Object& from, T& to) {
        for (const json::Entry& entry : from) {
            bool is_known = rules_.allows_unknown_keys;
            const auto compare = [&](std::string_view key, const auto&) {
                is_known = is_known || key == entry.key;
            };
            list_fields(std::as_const(to), compare, version_);
            if (!is_known) {
                return fail(path_.empty() ? "there is" : " has", " no key named \"", json::excerpt(entry.key),
                            "\"");
            }
        }
        list_fields(to, [&](std::string_view key, auto& field) { read_member(from, key, field); }, version_);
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
    void read_plain(const json::Value& from, T& to) {
        if constexpr (std::is_same_v<T, bool>) {
            if (expect(from.is_boolean(), from, "true or false")) to = from.get<bool>();
        } else if constexpr (std::is_same_v<T, std::string>) {
            if (expect(from.is_string(), from, "a string")) to = from.get<std::string>();
        } else if constexpr (std::is_enum_v<T>) {
            to = static_cast<T>(choice(from, names_of(to)));
        } else if constexpr (std::is_integral_v<T>) {
            read_integer(from, to);
        } else {
            read_real(from, to);
        }
    }

    /// Stops at the first item that is wrong.
    template <class T>
    void read_list(std::string_view items, StdVector<T>& to) {
        to.clear();
        for (auto item = json::Piece::take(items); item && result_; item = json::Piece::take(items)) {
            path_.push_back({.index = to.size()});
            read(*item, to.emplace_back());
            path_.pop_back();
        }
    }

    Rules rules_;
    std::uint32_t version_ = 1;
    StdVector<Step> path_;
    Result<> result_;
};

} // namespace TACTICA_NAMESPACE::neat::detail
