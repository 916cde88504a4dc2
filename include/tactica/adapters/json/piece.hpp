#pragma once

// A value within JSON text whose syntax has been checked. It is only a view, and is taken apart as far as a
// reader asks. A tree of the whole document would take up to 36 times the size of the text, before the first
// value could be found wrong.

#include <tactica/core/memory.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace TACTICA_NAMESPACE::detail::json {

using Value = nlohmann::json;

/// The length of the string or the comment that `text` begins with, or else 1.
[[nodiscard]] inline std::size_t token_length(std::string_view text) noexcept {
    std::size_t end = 1;
    if (text.front() == '"') {
        while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2U : 1U;
        ++end;
    } else if (text.starts_with("//")) {
        end = text.find_first_of("\r\n");
    } else if (text.starts_with("/*")) {
        end = (std::min)(text.find("*/", 2), text.size()) + 2;
    }
    return (std::min)(end, text.size());
}

/// Passes over white space, comments, and the commas and colons between values.
inline void skip_to_value(std::string_view& text) noexcept {
    constexpr std::string_view between = " \t\r\n,:/";
    while (!text.empty() && between.find(text.front()) != std::string_view::npos)
        text.remove_prefix(token_length(text));
}

class Piece {
public:
    /// Takes the next value off the front of `text`; nothing at the end of an array or an object.
    [[nodiscard]] static std::optional<Piece> take(std::string_view& text) noexcept {
        skip_to_value(text);
        if (text.empty() || text.front() == ']' || text.front() == '}') return std::nullopt;
        const Piece piece(text.substr(0, value_length(text)));
        text.remove_prefix(piece.text_.size());
        return piece;
    }

    [[nodiscard]] bool is_object() const noexcept { return text_.front() == '{'; }
    [[nodiscard]] bool is_array() const noexcept { return text_.front() == '['; }
    [[nodiscard]] bool is_null() const noexcept { return text_ == "null"; }

    /// What `take` gives an array's items from, or an object's keys and values in turn.
    [[nodiscard]] std::string_view contents() const noexcept { return text_.substr(1); }

    /// A flag, a number, a string or null. An array or an object comes back empty.
    [[nodiscard]] Value shallow() const {
        if (is_object()) return Value::object();
        if (is_array()) return Value::array();
        return Value::parse(text_.begin(), text_.end(), nullptr, false);
    }

    /// Of a string.
    [[nodiscard]] std::string unquoted() const {
        if (text_.find('\\') != std::string_view::npos) return shallow().get<std::string>();
        return std::string(text_.substr(1, text_.size() - 2));
    }

private:
    explicit Piece(std::string_view text) noexcept : text_(text) {}

    [[nodiscard]] static std::size_t value_length(std::string_view text) noexcept {
        if (text.front() == '"') return token_length(text);
        if (text.front() != '{' && text.front() != '[') return text.find_first_of(" \t\r\n,/]}");
        std::size_t end = 0;
        for (int depth = 0; end < text.size() && (end == 0 || depth > 0);
             end += token_length(text.substr(end))) {
            if (text[end] == '{' || text[end] == '[') ++depth;
            if (text[end] == '}' || text[end] == ']') --depth;
        }
        return end;
    }

    std::string_view text_;
};

struct Entry {
    std::string key;
    Piece value;
};

/// An object's entries, in the order of the text.
using Object = StdVector<Entry>;

[[nodiscard]] inline Object entries_of(const Piece& object) {
    Object entries;
    std::string_view rest = object.contents();
    while (const std::optional<Piece> key = Piece::take(rest)) {
        if (const std::optional<Piece> value = Piece::take(rest))
            entries.push_back({key->unquoted(), *value});
    }
    return entries;
}

/// Null if there is no such key.
[[nodiscard]] inline const Piece* find(const Object& object, std::string_view key) noexcept {
    const auto found =
        std::find_if(object.begin(), object.end(), [&](const Entry& entry) { return entry.key == key; });
    return found == object.end() ? nullptr : &found->value;
}

} // namespace TACTICA_NAMESPACE::detail::json
