#pragma once

// From structs to JSON text, with keys in a steady order and one gene a line, so that files compare well.

#include <tactica/adapters/json/reader.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace TACTICA_NAMESPACE::neat::detail {

/// A short decimal that reads back as the same float: 0.6 where the nearest double is 0.60000002384185791.
[[nodiscard]] inline double shortened(float number) noexcept {
    std::array<char, 32> digits{};
    for (int precision = 7; precision <= 9; ++precision) {
        std::snprintf(digits.data(), digits.size(), "%.*g", precision, static_cast<double>(number));
        const double candidate = std::strtod(digits.data(), nullptr);
        if (to_bits(static_cast<float>(candidate)) == to_bits(number)) return candidate;
    }
    return static_cast<double>(number);
}

class JsonWriter {
public:
    template <class T>
    [[nodiscard]] static std::string document(std::string_view format, int version, const T& value) {
        JsonWriter writer;
        writer.version_ = static_cast<std::uint32_t>(version);
        writer.open('{');
        writer.write_key("format", true);
        writer.write_string(format);
        writer.write_key("version", true);
        writer.write(version, true);
        writer.write_members(value, true);
        writer.close('}', true);
        return std::move(writer.text_ += '\n');
    }

private:
    /// An object that is an item of a list takes one line, unless it holds a genome.
    template <class T>
    [[nodiscard]] bool is_one_line(const T& item) const {
        bool is_flat = true;
        if constexpr (std::is_class_v<T>) {
            list_fields(
                item,
                [&]<class Field>(std::string_view, const Field&) {
                    is_flat = is_flat && !std::is_class_v<Field>;
                },
                version_);
        }
        return is_flat;
    }

    template <class T>
    void write(const T& value, bool breaks_lines) {
        if constexpr (std::is_same_v<T, bool>) {
            text_ += value ? "true" : "false";
        } else if constexpr (std::is_enum_v<T>) {
            const auto names = names_of(value);
            const auto index = static_cast<std::size_t>(value);
            write_string(index < names.size() ? names[index] : "unknown");
        } else if constexpr (std::is_same_v<T, std::uint64_t>) {
            if (value > largest_exact_integer) return write_string(std::to_string(value));
            text_ += std::to_string(value);
        } else if constexpr (std::is_integral_v<T>) {
            text_ += std::to_string(value);
        } else if constexpr (std::is_same_v<T, float>) {
            write(shortened(value), breaks_lines);
        } else if constexpr (std::is_same_v<T, double>) {
            text_ += json::Value(value).dump();
        } else if constexpr (is_optional<T>) {
            if (value) return write(*value, breaks_lines);
            text_ += "null";
        } else if constexpr (is_list<T>) {
            const bool breaks_items = std::is_class_v<typename T::value_type> && !value.empty();
            open('[');
            for (const auto& item : value) {
                separate(breaks_items);
                write(item, !is_one_line(item));
            }
            close(']', breaks_items);
        } else {
            open('{');
            write_members(value, breaks_lines);
            close('}', breaks_lines);
        }
    }

    template <class T>
    void write_members(const T& value, bool breaks_lines) {
        list_fields(
            value,
            [&](std::string_view key, const auto& field) {
                write_key(key, breaks_lines);
                write(field, breaks_lines);
            },
            version_);
    }

    /// Only digits and the library's own names come here, and none needs escaping.
    void write_string(std::string_view name) { text_.append("\"").append(name).append("\""); }

    void write_key(std::string_view key, bool breaks_line) {
        separate(breaks_line);
        write_string(key);
        text_ += ": ";
    }

    void open(char bracket) {
        text_ += bracket;
        ++depth_;
    }

    void close(char bracket, bool breaks_line) {
        --depth_;
        if (breaks_line) break_line();
        text_ += bracket;
    }

    void separate(bool breaks_line) {
        if (text_.back() != '{' && text_.back() != '[') text_ += breaks_line ? "," : ", ";
        if (breaks_line) break_line();
    }

    void break_line() { text_.append("\n").append(2 * depth_, ' '); }

    std::string text_;
    std::size_t depth_ = 0;
    std::uint32_t version_ = 0;
};

} // namespace TACTICA_NAMESPACE::neat::detail
