#pragma once

// NEAT's settings, genomes and training runs as JSON, and networks from neat-python. Needs nlohmann/json 3.9
// or later. docs/formats.md describes the files and their limits.

#include <tactica/adapters/json/files.hpp>
#include <tactica/adapters/json/neat_python.hpp>
#include <tactica/adapters/json/reader.hpp>
#include <tactica/adapters/json/writer.hpp>
#include <tactica/neat/network.hpp>
#include <tactica/neat/population.hpp>

#include <concepts>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

namespace TACTICA_NAMESPACE::neat {
namespace detail {

template <class T>
concept HasJsonForm = std::same_as<T, Settings> || std::same_as<T, Genome> || std::same_as<T, Population>;

template <class T>
inline constexpr int json_version = std::same_as<T, Genome> || std::same_as<T, Genes> ? 1 : 2;

template <class T>
inline constexpr std::string_view json_format = std::same_as<T, Settings> ? "tactica.neat.settings"
                                                : std::same_as<T, Genome> ? "tactica.neat.genome"
                                                                          : "tactica.neat.population";

/// Only settings, which people write by hand, may leave out keys. What it returns still needs validating.
template <class Contents>
[[nodiscard]] Result<Contents> read_document(std::string_view text, std::string_view wanted_format) {
    std::string converted;
    Result<json::Object> document = json::parse(text, converted);
    if (!document) return document.error();
    const auto has = [&](std::string_view key) { return json::find(*document, key) != nullptr; };
    if (has("network_type")) return make_error("this is for import_neat_python to read");
    JsonReader reader({.allows_missing_keys = std::same_as<Contents, Settings>});
    std::string format(wanted_format);
    int version = json_version<Contents>;
    reader.read_member(*document, "format", format);
    if (format != wanted_format) {
        return make_error("format must be \"", wanted_format, "\", got \"", json::excerpt(format), "\"");
    }
    reader.read_member(*document, "version", version);
    if (version < 1 || version > json_version<Contents>) {
        return make_error("the file has version ", version, ", and this release reads up to ",
                          json_version<Contents>);
    }
    std::erase_if(*document,
                  [](const json::Entry& entry) { return entry.key == "format" || entry.key == "version"; });
    reader.set_version(static_cast<std::uint32_t>(version));
    Contents contents;
    reader.read_object(*document, contents);
    if (!reader.result()) return reader.result().error();
    if constexpr (std::same_as<Contents, Settings>) {
        const bool gives_rates = has("mutation") || has("speciation") || has("breeding");
        if (version == 1 && gives_rates) keep_rates_as_written(contents);
    }
    return contents;
}

template <HasJsonForm T>
[[nodiscard]] Result<T> read_json(std::string_view text) {
    constexpr std::string_view format = json_format<T>;
    if constexpr (std::same_as<T, Population>) {
        Result<State> state = read_document<State>(text, format);
        if (!state) return state.error();
        if (const Result<> valid = normalise(*state); !valid) return valid.error();
        return PopulationAccess::from_valid(*std::move(state));
    } else if constexpr (std::same_as<T, Genome>) {
        Result<Genes> genes = read_document<Genes>(text, format);
        if (!genes) return genes.error();
        return genome_of(*std::move(genes));
    } else {
        Result<Settings> settings = read_document<Settings>(text, format);
        if (!settings) return settings;
        if (const Result<> valid = detail::validate(*settings); !valid) return valid.error();
        return settings;
    }
}

} // namespace detail

/// A population may be saved at any time, and going on from it gives the same bits as never stopping.
template <detail::HasJsonForm T>
[[nodiscard]] std::string to_json(const T& value) {
    constexpr std::string_view format = detail::json_format<T>;
    if constexpr (std::same_as<T, Population>) {
        return detail::JsonWriter::document(format, detail::json_version<T>,
                                            detail::PopulationAccess::state(value));
    } else {
        return detail::JsonWriter::document(format, detail::json_version<T>, value);
    }
}

/// Settings that the text leaves out keep their defaults.
template <detail::HasJsonForm T>
[[nodiscard]] Result<T> from_json(std::string_view text) {
    return detail::read_json<T>(text);
}

/// Replaces the file in one step, so that a kill or a full disk leaves the old one whole. What could not be
/// loaded again is refused.
template <detail::HasJsonForm T>
[[nodiscard]] Result<> save_json(const std::filesystem::path& path, const T& value) {
    if constexpr (std::same_as<T, Settings>) {
        if (Result<> valid = detail::validate(value); !valid) return valid;
    }
    return detail::json::replace_file(path, neat::to_json(value));
}

/// Reads a file as `from_json` reads text. An error starts with the path.
template <detail::HasJsonForm T>
[[nodiscard]] Result<T> load_json(const std::filesystem::path& path) {
    const Result<std::string> text = detail::json::read_file(path);
    if (!text) return text.error();
    auto value = detail::read_json<T>(*text);
    if (!value) return detail::json::file_error(path, value.error().message);
    return *std::move(value);
}

/// A feed-forward or recurrent network exported by neat-python, as a genome to save, draw or train further.
[[nodiscard]] inline Result<Genome> import_neat_python_genome(std::string_view text) {
    std::string converted;
    const Result<detail::json::Object> document = detail::json::parse(text, converted);
    if (!document) return document.error();
    return detail::read_neat_python(*document);
}

/// The same, ready to run. Other network types and custom functions are refused by name.
[[nodiscard]] inline Result<Network> import_neat_python(std::string_view text) {
    const Result<Genome> genome = import_neat_python_genome(text);
    if (!genome) return genome.error();
    return Network(*genome);
}

} // namespace TACTICA_NAMESPACE::neat
