#include "examples/support/arguments.hpp"

#include <algorithm>
#include <cstdio>
#include <sstream>
#include <type_traits>
#include <utility>

namespace example {
namespace {

template <class Number>
bool parse_number(const std::string& text, Number& value, Number low, Number high) {
    // A stream would wrap a negative number around.
    if (std::is_unsigned_v<Number> && text.find('-') != std::string::npos) return false;
    std::istringstream stream(text);
    Number parsed = 0;
    if (!(stream >> parsed) || !stream.eof() || parsed < low || parsed > high) return false;
    value = parsed;
    return true;
}

std::string joined(const auto&... parts) {
    std::ostringstream stream;
    (stream << ... << parts);
    return stream.str();
}

} // namespace

Arguments::Arguments(std::string program, std::string about)
    : out(program + ".html"), program_(std::move(program)), about_(std::move(about)) {
    options_.push_back(
        {"--seed", "N", "the same seed gives the same run (default 1)", "a whole number, 0 or more",
         [this](const std::string& text) { return parse_number<std::uint64_t>(text, seed, 0, UINT64_MAX); }});
    file("--out", out, "where to write the replay");
}

void Arguments::flag(const std::string& name, bool& value, const std::string& help) {
    options_.push_back({name, "", help, "", [&value](const std::string&) { return value = true; }});
}

void Arguments::file(const std::string& name, std::string& value, const std::string& help) {
    options_.push_back({name, "FILE", value.empty() ? help : joined(help, " (default ", value, ")"), "a path",
                        [&value](const std::string& text) { return !(value = text).empty(); }});
}

void Arguments::number(const std::string& name, int& value, int low, int high, const std::string& help) {
    options_.push_back(
        {name, "N", joined(help, " (", low, " to ", high, ", default ", value, ")"),
         joined("a whole number from ", low, " to ", high),
         [&value, low, high](const std::string& text) { return parse_number(text, value, low, high); }});
}

void Arguments::number(const std::string& name, float& value, float low, float high,
                       const std::string& help) {
    options_.push_back(
        {name, "X", joined(help, " (", low, " to ", high, ", default ", value, ")"),
         joined("a number from ", low, " to ", high),
         [&value, low, high](const std::string& text) { return parse_number(text, value, low, high); }});
}

void Arguments::add_choice(const std::string& name, std::size_t initial,
                           const std::vector<std::string>& words, const std::string& help,
                           const std::function<void(std::size_t)>& choose) {
    std::string list;
    for (const std::string& word : words) list += (list.empty() ? "" : ", ") + word;
    options_.push_back({name, "WORD", joined(help, ": ", list, " (default ", words.at(initial), ")"),
                        "one of " + list, [words, choose](const std::string& text) {
                            const auto found = std::find(words.begin(), words.end(), text);
                            if (found != words.end()) choose(static_cast<std::size_t>(found - words.begin()));
                            return found != words.end();
                        }});
}

std::optional<int> Arguments::parse(int argc, const char* const* argv) {
    for (int i = 1; i < argc; ++i) {
        const std::string word = argv[i];
        if (word == "--help" || word == "-h") {
            print_help();
            return 0;
        }
        const std::size_t equals = word.find('=');
        const bool has_value = equals != std::string::npos;
        const std::string name = word.substr(0, equals);
        const auto option = std::find_if(options_.begin(), options_.end(),
                                         [&](const Option& known) { return known.name == name; });
        if (option == options_.end()) return refuse(joined("unknown argument ", word, "; see --help"));

        const bool is_flag = option->placeholder.empty();
        if (is_flag && has_value) return refuse(name + " takes no value");
        if (!is_flag && !has_value && i + 1 == argc) return refuse(name + " needs a value");
        const std::string value = is_flag ? "" : has_value ? word.substr(equals + 1) : argv[++i];
        if (!option->take(value))
            return refuse(joined(name, " must be ", option->expected, ", got \"", value, "\""));
    }
    return std::nullopt;
}

int Arguments::refuse(const std::string& cause) const {
    std::fprintf(stderr, "%s: %s\n", program_.c_str(), cause.c_str());
    return 2;
}

void Arguments::print_help() const {
    std::printf("Usage: %s [options]\n\n%s\n\n", program_.c_str(), about_.c_str());
    for (const Option& option : options_) {
        std::printf("  %-24s %s\n", joined(option.name, " ", option.placeholder).c_str(),
                    option.help.c_str());
    }
    std::printf("  %-24s %s\n", "--help", "show this");
}

} // namespace example
