#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace example {

/// An example's command line. Every example has --help, --seed and --out.
/// Each option writes to a variable, whose value beforehand is the default that --help shows.
class Arguments {
public:
    std::uint64_t seed = 1;
    /// Where the replay goes.
    std::string out;

    Arguments(std::string program, std::string about);
    Arguments(const Arguments&) = delete;
    Arguments& operator=(const Arguments&) = delete;

    void flag(const std::string& name, bool& value, const std::string& help);
    void file(const std::string& name, std::string& value, const std::string& help);
    void number(const std::string& name, int& value, int low, int high, const std::string& help);
    void number(const std::string& name, float& value, float low, float high, const std::string& help);

    /// One of `words`, which name the values 0, 1, ... of an enum or an index.
    template <class Choice>
    void choice(const std::string& name, Choice& value, const std::vector<std::string>& words,
                const std::string& help) {
        add_choice(name, static_cast<std::size_t>(value), words, help,
                   [&value](std::size_t index) { value = static_cast<Choice>(index); });
    }

    /// The status to exit with at once: 0 after printing help, 2 after naming a mistake. Otherwise nothing.
    /// `argv[0]` is passed over.
    [[nodiscard]] std::optional<int> parse(int argc, const char* const* argv);

    /// Prints why the run cannot go on, and returns the status to exit with.
    [[nodiscard]] int refuse(const std::string& cause) const;

private:
    struct Option {
        std::string name;
        std::string placeholder; ///< Empty for a flag.
        std::string help;
        std::string expected;
        std::function<bool(const std::string&)> take;
    };

    void add_choice(const std::string& name, std::size_t initial, const std::vector<std::string>& words,
                    const std::string& help, const std::function<void(std::size_t)>& choose);
    void print_help() const;

    std::string program_;
    std::string about_;
    std::vector<Option> options_;
};

} // namespace example
