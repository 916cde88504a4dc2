#pragma once

// From any text to JSON that is safe to take apart. A SAX pass of nlohmann/json checks the syntax, holds
// nothing but the keys of the open objects, and names the cause of a fault without exceptions.

#include <tactica/adapters/json/piece.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace TACTICA_NAMESPACE::detail::json {

inline constexpr std::size_t most_bytes = std::size_t{256} << 20;
inline constexpr std::size_t most_values = std::size_t{1} << 25;
inline constexpr std::size_t most_depth = 32;
inline constexpr std::size_t most_keys = 65'536;

[[nodiscard]] inline Error too_large() noexcept {
    return make_error("the JSON is larger than the limit of ", most_bytes >> 20, " MiB");
}

/// Text from a file, short and harmless enough for a message.
[[nodiscard]] inline std::string excerpt(std::string_view text, std::size_t length = 40) {
    std::string shown(text.substr(0, length));
    for (char& letter : shown) {
        if (letter < ' ' || letter > '~') letter = '?';
    }
    return text.size() > length ? shown + "..." : shown;
}

/// Refuses bad syntax, a repeated key, and too many or too deeply nested values.
class Screen {
public:
    [[nodiscard]] const Error& error() const noexcept { return error_; }

    bool null() { return count(); }
    bool boolean(bool /*value*/) { return count(); }
    bool number_integer(std::int64_t /*value*/) { return count(); }
    bool number_unsigned(std::uint64_t /*value*/) { return count(); }
    bool number_float(double /*value*/, const std::string& /*text*/) { return count(); }
    bool string(std::string& /*value*/) { return count(); }
    bool binary(Value::binary_t& /*value*/) { return count(); }
    bool start_object(std::size_t /*size*/) { return enter(); }
    bool start_array(std::size_t /*size*/) { return enter(); }
    bool end_object() { return leave(); }
    bool end_array() { return leave(); }

    bool key(std::string& name) {
        if (keys_.back().size() == most_keys)
            return refuse("an object has more than the limit of ", most_keys, " keys");
        return keys_.back().insert(name).second || refuse("the key \"", excerpt(name), "\" appears twice");
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const Value::exception& fault) {
        const std::string_view what = fault.what();
        return refuse("bad JSON: ", excerpt(what.substr(what.find(' ') + 1), 170)); // past its "[id] "
    }

private:
    template <class... Parts>
    bool refuse(const Parts&... complaint) noexcept {
        error_ = make_error(complaint...);
        return false;
    }

    bool count() noexcept {
        return ++values_ <= most_values ||
               refuse("the JSON holds more than the limit of ", most_values, " values");
    }

    bool enter() {
        if (keys_.size() == most_depth) return refuse("the JSON nests deeper than the limit of ", most_depth);
        keys_.emplace_back();
        return count();
    }

    bool leave() noexcept {
        keys_.pop_back();
        return true;
    }

    StdVector<std::set<std::string>> keys_;
    std::size_t values_ = 0;
    Error error_;
};

/// For UTF-16 with a byte-order mark, as PowerShell writes. Nothing that is read lies outside ASCII.
[[nodiscard]] inline std::string narrowed(std::string_view wide) {
    const std::size_t low = wide.front() == '\xff' ? 0 : 1;
    std::string text;
    for (std::size_t at = 2; at + 1 < wide.size(); at += 2) {
        const bool is_ascii = wide[at + 1 - low] == 0 && static_cast<unsigned char>(wide[at + low]) < 128;
        text += is_ascii ? wide[at + low] : '?';
    }
    return text;
}

/// Python writes NaN and Infinity bare, which JSON forbids. In quotes they pass wherever no number is wanted.
[[nodiscard]] inline std::string with_non_finite_quoted(std::string_view text) {
    std::string quoted;
    while (!text.empty()) {
        std::size_t length = token_length(text);
        std::string_view quote;
        for (const std::string_view word : {"NaN", "Infinity", "-Infinity"}) {
            if (!text.starts_with(word)) continue;
            length = word.size();
            quote = "\"";
        }
        quoted.append(quote).append(text.substr(0, length)).append(quote);
        text.remove_prefix(length);
    }
    return quoted;
}

/// The object that the text holds, as views of `text` or of `converted`. A byte-order mark and comments are
/// passed over.
[[nodiscard]] inline Result<Object> parse(std::string_view text, std::string& converted) {
    if (text.size() > most_bytes) return too_large();
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) text = converted = narrowed(text);
    if (text.empty()) return make_error("the JSON is empty");
    if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {
        return make_error("bad JSON: byte ", zero, " is zero, so this is not UTF-8 text");
    }
    if (text.find("NaN") != std::string_view::npos || text.find("Infinity") != std::string_view::npos) {
        text = converted = with_non_finite_quoted(text);
    }
    Screen screen;
    if (!Value::sax_parse(text.begin(), text.end(), &screen, Value::input_format_t::json, true, true)) {
        return screen.error();
    }
    if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
    const std::optional<Piece> document = Piece::take(text);
    if (document && document->is_object()) return entries_of(*document);
    return make_error("the JSON must be an object, got ",
                      document ? document->shallow().type_name() : "nothing");
}

} // namespace TACTICA_NAMESPACE::detail::json
