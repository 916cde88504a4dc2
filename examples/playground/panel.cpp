#include "examples/playground/panel.hpp"

#include <array>
#include <cstdio>

namespace playground {
namespace {

std::string as_json(std::string_view text) {
    std::string json = "\"";
    for (const char letter : text) {
        if (letter == '"' || letter == '\\' || letter == '\n') json += '\\';
        json += letter == '\n' ? 'n' : letter;
    }
    return json + '"';
}

std::string as_digits(double number) {
    std::array<char, 32> digits{};
    std::snprintf(digits.data(), digits.size(), "%.6g", number);
    return digits.data();
}

} // namespace

bool Panel::slider(Text label, float& value, const Range& range, Text field) {
    take(value);
    const std::string digits = as_digits(value);
    assign(field, digits.find_first_of(".e") == std::string::npos ? digits : digits + "f");
    return add_slider(label, value, range);
}

bool Panel::slider(Text label, int& value, const Range& range, Text field) {
    take(value);
    assign(field, std::to_string(value));
    return add_slider(label, value, range);
}

std::string Panel::json() const {
    return "{\"controls\":[" + controls_ + "]" + entry("code", code_) + "}";
}

std::string Panel::entry(Text name, Text text) {
    return "," + as_json(name) + ":" + as_json(text);
}

std::string Panel::entry(Text name, double number) {
    return "," + as_json(name) + ":" + as_digits(number);
}

bool Panel::add(Text kind, Text label, const std::string& entries) {
    const bool is_edited = is_next_edited();
    if (count_++ > 0) controls_ += ",";
    controls_ += "{\"kind\":" + as_json(kind) + entry("label", label) + entries + "}";
    return is_edited;
}

bool Panel::add_slider(Text label, double value, const Range& range) {
    return add("slider", label,
               entry("value", value) + entry("low", range.low) + entry("high", range.high) +
                   entry("step", range.step));
}

bool Panel::choose(Text label, std::size_t& index, std::initializer_list<Text> names) {
    take(index);
    std::string list;
    for (const Text name : names) list.append(list.empty() ? "" : ",").append(as_json(name));
    return add("choice", label, entry("value", static_cast<double>(index)) + ",\"names\":[" + list + "]");
}

void Panel::assign(Text field, const std::string& value) {
    if (!field.empty()) code("    " + std::string(field) + " = " + value + ";");
}

} // namespace playground
