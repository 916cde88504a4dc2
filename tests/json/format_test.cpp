#include "tests/json/fuzzing.hpp"
#include "tests/json/texts.hpp"
#include "tests/support/helpers.hpp"

#include <tactica/adapters/json.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

using namespace neat_support;
using support::must;
using support::refused_with;

namespace {

std::vector<std::byte> bytes_of(const auto& value) {
    std::vector<std::byte> bytes;
    value.save(bytes);
    return bytes;
}

/// A value somewhere in the document, more often a leaf.
nlohmann::json& random_part(nlohmann::json& value, tactica::Random& random) {
    if (!value.is_structured() || value.empty() || random.chance(0.05f)) return value;
    return random_part(
        *std::next(value.begin(), static_cast<int>(random.below(static_cast<std::uint32_t>(value.size())))),
        random);
}

} // namespace

TEST_CASE("the version-1 samples read for good") {
    const neat::Settings settings = must(neat::from_json<neat::Settings>(json_sample("settings_v1")));
    CHECK(settings == neat::paper_settings(2, 1));
    CHECK(must(neat::from_json<neat::Genome>(json_sample("genome_v1"))) == sample_genome());
    CHECK(neat::to_json(sample_genome()) == json_sample("genome_v1"));
    const std::string bytes = support::sample("neat/samples/population_v1.bin");
    CHECK(must(neat::from_json<neat::Population>(json_sample("population_v1"))) ==
          must(neat::Population::load(std::as_bytes(std::span(bytes)))));
}

TEST_CASE("version-1 settings keep the rates that they spell out") {
    const auto adaptation_in = [](std::string_view text) {
        return must(neat::from_json<neat::Settings>(text)).adaptation;
    };
    CHECK(adaptation_in(R"({"version": 1, "mutation": {"sigma": 2.5}})") == neat::Adaptation::off);
    CHECK(adaptation_in(R"({"version": 1, "inputs": 3})") == neat::Adaptation::automatic);
    CHECK(adaptation_in(neat::to_json(neat::Settings())) == neat::Adaptation::automatic);
    CHECK(
        refused_with(neat::from_json<neat::Settings>(R"({"version": 1, "most_links": 9})"), "no key named"));
    CHECK(refused_with(neat::from_json<neat::Settings>(R"({"version": 3})"), "reads up to 2"));
}

TEST_CASE("lineages and behaviours are saved, and damage to them is refused") {
    neat::Population contested =
        must(neat::Population::create({.inputs = 3, .outputs = 2, .population = 18}));
    neat::evolve(contested, [](neat::Network&) { return 0; }, {.generations = 12});
    neat::Population curious = must(neat::Population::create(curious_settings()));
    REQUIRE(neat::evolve(curious, noisy_episode, {.generations = 3}));
    tell_some(curious, 5);
    for (const neat::Population& run : {contested, curious})
        CHECK(must(neat::from_json<neat::Population>(neat::to_json(run))) == run);

    const auto is_refused = [](const neat::Population& run, const char* place, const nlohmann::json& value,
                               std::string_view cause) {
        nlohmann::json edited = nlohmann::json::parse(neat::to_json(run));
        edited.at(nlohmann::json::json_pointer(place)) = value;
        return refused_with(neat::from_json<neat::Population>(edited.dump()), cause);
    };
    CHECK(is_refused(contested, "/challenger", nullptr, "challenger must be given"));
    CHECK(is_refused(contested, "/leader/idle_generations", 2147483647, "idle_generations"));
    CHECK(is_refused(contested, "/leader/elders/0/inputs", 9, "an elder of the leader"));
    CHECK(is_refused(contested, "/members/0/step", -1, "step must be from"));
    CHECK(is_refused(curious, "/members/9/behaviour", {1, 2}, "member 9 must have a behaviour of 0 numbers"));
    CHECK(is_refused(curious, "/archive", {1, 2, 3}, "not whole behaviours of 2"));
}

TEST_CASE("a long list that is wrong from its start takes no memory to refuse") {
    const std::string whole = json_sample("population_v1");
    for (const std::string list : {"members", "history", "links"}) {
        for (const char* item : {"{},", "0,", "[],"}) {
            const auto bytes_with = [&](int count) {
                std::string text = whole;
                std::string junk;
                for (int i = 0; i < count; ++i) junk += item;
                text.insert(text.find('[', text.find('"' + list + '"')) + 1, junk);
                return support::bytes_allocated_during(
                    [&] { CHECK(refused_with(neat::from_json<neat::Population>(text), list + "[0]")); });
            };
            // The parser keeps the text since the last number or string, for its messages.
            CHECK(bytes_with(10'000) < bytes_with(1) + 4 * 30'000);
        }
    }
}

TEST_CASE("a run saved again and again, also mid-generation, gives the bits of one that never stopped") {
    neat::Population unbroken = must(neat::Population::create(restless_settings()));
    neat::Population resumed = unbroken;
    neat::evolve(unbroken, noisy_fitness, {.generations = 12});
    while (resumed.generation() < 12) {
        resumed = must(neat::from_json<neat::Population>(neat::to_json(resumed)));
        tell_some(resumed, 17);
        if (resumed.untold() == 0) resumed.advance();
    }
    CHECK(bytes_of(resumed) == bytes_of(unbroken));
}

TEST_CASE("every number comes back with its bits") {
    tactica::Random random(1);
    neat::Genes genes{1, 1, {{1, -0.0f}, {2, 1e-45f}, {3, 1e6f}, {4, 7.038531e-26f}}};
    while (genes.nodes.size() < 3000) {
        const auto bias = tactica::detail::from_bits<float>(random.next());
        if (std::abs(bias) <= 1e6f)
            genes.nodes.push_back({static_cast<std::uint32_t>(genes.nodes.size() + 1), bias});
    }
    const neat::Genome genome = must(neat::Genome::create(genes));
    CHECK(bytes_of(must(neat::from_json<neat::Genome>(neat::to_json(genome)))) == bytes_of(genome));

    neat::Population population = must(neat::Population::create({.population = 5}));
    for (const double fitness : {-0.0, 5e-324, -1.7976931348623157e308, 0.1, std::nan("")})
        population.tell(*population.ask(), fitness);
    CHECK(bytes_of(must(neat::from_json<neat::Population>(neat::to_json(population)))) ==
          bytes_of(population));
}

TEST_CASE("a file as other tools save it reads the same") {
    const std::string clean = json_sample("population_v1");
    const neat::Population expected = must(neat::from_json<neat::Population>(clean));
    std::string little = "\xff\xfe";
    std::string big = "\xfe\xff";
    for (const char letter : clean) {
        little += {letter, '\0'};
        big += {'\0', letter};
    }
    for (const std::string& text :
         {"\xef\xbb\xbf" + clean, replaced(clean, "\n", "\r\n"), "// a run\n" + clean + "\n\n",
          nlohmann::json::parse(clean).dump(), replaced(clean, ".0,", ","), replaced(clean, ": 3,", ": 3.0,"),
          replaced(clean, ": 1,", ": 1e0,"), replaced(clean, ",", "/* \"], */,// }\r"),
          replaced(clean, R"("bias")", R"("bi\u0061s")"), little, big}) {
        CHECK(must(neat::from_json<neat::Population>(text)) == expected);
    }
}

TEST_CASE("settings may leave keys out, and a wrong key or value is named") {
    CHECK(must(neat::from_json<neat::Settings>(
              R"({"inputs": 4, "seed": 18446744073709551615, "mutation": {"sigma": 1}})")) ==
          neat::Settings{.inputs = 4, .seed = ~std::uint64_t{0}, .mutation = {.sigma = 1}});
    const auto is_refused = [](std::string_view text, std::string_view cause) {
        return refused_with(neat::from_json<neat::Settings>(text), cause);
    };
    CHECK(is_refused(R"({"populaton": 4})", R"(there is no key named "populaton")"));
    CHECK(is_refused(R"({"mutation": {"add_lnk": 1}})", R"(mutation has no key named "add_lnk")"));
    CHECK(is_refused(R"({"seed": 1, "seed": 2})", R"("seed" appears twice)"));
    CHECK(
        is_refused(R"({"seed": -1})", "seed must be a whole number from 0 to 18446744073709551615, got -1"));
    CHECK(is_refused(R"({"seed": 18446744073709551616})", "seed must be a whole number"));
    CHECK(is_refused(R"({"seed": "12x"})", R"(got "12x")"));
    CHECK(is_refused(R"({"population": 4294967346})", "population must be a whole number"));
    CHECK(is_refused(R"({"population": 2.5})", "got 2.5"));
    CHECK(is_refused(R"({"population": -5})", "population must be from 2 to 1000000, got -5"));
    CHECK(is_refused(R"({"is_recurrent": 1})", "is_recurrent must be true or false"));
    CHECK(is_refused(R"({"mutation": {"sigma": null}})", "mutation.sigma must be a number, got null"));
    CHECK(is_refused(R"({"mutation": {"sigma": 1e39}})", "mutation.sigma must be at most"));
    CHECK(is_refused(R"({"mutation": {"activations": ["tanh", "Relu"]}})",
                     "mutation.activations[1] must be a known name"));
    CHECK(is_refused(R"({"mutation": []})", "mutation must be an object, got an array"));
}

TEST_CASE("a truncated, newer, foreign or oversized file is refused with its cause") {
    const std::string whole = json_sample("genome_v1");
    const auto is_refused = [](std::string_view text, std::string_view cause) {
        return refused_with(neat::from_json<neat::Genome>(text), cause);
    };
    for (std::size_t size = 1; size + 1 < whole.size(); ++size)
        CHECK(is_refused(whole.substr(0, size), "bad JSON: parse error at line"));
    CHECK(is_refused("", "empty"));
    CHECK(is_refused("[]", "must be an object, got array"));
    CHECK(is_refused(whole + '\0', "is zero"));
    CHECK(is_refused(replaced(whole, "1.5", "1e999"), "overflow"));
    CHECK(is_refused(replaced(whole, R"("version": 1)", R"("version": 2, "novelty": 1)"), "has version 2"));
    CHECK(is_refused(replaced(whole, R"("version": 1,)", ""), "version is missing"));
    CHECK(is_refused(replaced(whole, R"("weight": 3.0, )", ""), "links[2].weight is missing"));
    CHECK(
        is_refused(replaced(whole, R"("from": 7)", R"("from": -1)"), "links[3].from must be a whole number"));
    CHECK(is_refused(replaced(whole, R"("is_delayed": true)", R"("is_delayed": false)"), "cycle"));
    CHECK(is_refused(json_sample("settings_v1"), R"(got "tactica.neat.settings")"));
    CHECK(is_refused(json_sample("neat_python"), "import_neat_python"));
    CHECK(is_refused(std::string(1'000'000, '['), "deeper than the limit of 32"));
}

TEST_CASE("a run that could not have happened is refused") {
    const nlohmann::json whole = nlohmann::json::parse(json_sample("population_v1"));
    const auto is_refused = [&](const char* place, const nlohmann::json& value, std::string_view cause) {
        nlohmann::json edited = whole;
        edited.at(nlohmann::json::json_pointer(place)) = value;
        return refused_with(neat::from_json<neat::Population>(edited.dump()), cause);
    };
    CHECK(is_refused("/members", nlohmann::json::array(), "number of members"));
    CHECK(is_refused("/settings/inputs", 2, "and the settings have 2 and 2"));
    CHECK(is_refused("/next/node", 4, "is not below next.node"));
    CHECK(is_refused("/next/innovation", 6, "cannot have given it"));
    CHECK(is_refused("/threshold", 0, "threshold must be above 0"));
    CHECK(is_refused("/species/0/idle_generations", 2147483647, "idle_generations"));
    CHECK(is_refused("/members/4/fitness", 1, "member 4 has a fitness and was never told one"));
}

TEST_CASE("whatever loads from a mutated document behaves") {
    const nlohmann::json oddities = nlohmann::json::parse(
        R"([null, true, false, 0, 1, 2, 3, 5, 7, -1, 0.5, 1e6, -1e38, 1e308, 2147483647, 4294967295, 18446744073709551615, "", "log", "product", [], {}, [[0]]])");
    tactica::Random random(1);
    for (const char* name : {"settings_v1", "genome_v1", "population_v1", "neat_python"}) {
        const nlohmann::json whole = nlohmann::json::parse(json_sample(name));
        constexpr int rounds = 500;
        int loaded = 0;
        for (int round = 0; round < rounds; ++round) {
            nlohmann::json document = whole;
            const nlohmann::json value =
                random.chance(0.7f) ? oddities[random.below(static_cast<std::uint32_t>(oddities.size()))]
                                    : random_part(document, random);
            random_part(document, random) = value;
            std::string text = document.dump();
            if (random.chance(0.1f)) {
                const auto letter = static_cast<char>(random.below(256));
                text[random.below(static_cast<std::uint32_t>(text.size()))] = letter;
            }
            loaded += fuzz_json(text) ? 1 : 0;
        }
        CHECK(loaded > rounds / 50);
        CHECK(loaded < rounds);
    }
}

TEST_CASE("writing, reading and importing raise no trap") {
    const std::string foreign = json_sample("neat_python");
    neat::Population population = must(neat::Population::create(restless_settings()));
    neat::evolve(population, curve_fitness, {.generations = 2});
    CHECK_FALSE(support::would_trap([&] {
        CHECK(neat::from_json<neat::Population>(neat::to_json(population)));
        CHECK(neat::from_json<neat::Genome>(neat::to_json(population.genome(0))));
        CHECK(neat::from_json<neat::Settings>(neat::to_json(population.settings())));
        CHECK(neat::import_neat_python(foreign));
    }));
}

TEST_CASE("the memory of writing and reading follows the population") {
    const auto bytes_at = [](int size) {
        const neat::Population population = must(neat::Population::create({.inputs = 3, .population = size}));
        return support::bytes_allocated_during(
            [&] { CHECK(neat::from_json<neat::Population>(neat::to_json(population))); });
    };
    CHECK(bytes_at(500) < 12 * bytes_at(50));
}
