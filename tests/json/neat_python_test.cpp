#include "tests/json/texts.hpp"
#include "tests/neat/genomes.hpp"
#include "tests/support/helpers.hpp"

#include <tactica/adapters/json.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <filesystem>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

using namespace neat_support;
using support::must;
using support::refused_with;

TEST_CASE("an imported network gives what neat-python gave" * ON_REFERENCE_DATA) {
    const auto folder = support::reference_file("neat-python");
    int calls = 0;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.path().extension() != ".json") continue;
        INFO(entry.path().filename().string());
        neat::Network network = must(neat::import_neat_python(support::contents_of(entry.path())));
        std::istringstream table(
            support::contents_of(std::filesystem::path(entry.path()).replace_extension(".expected")));
        std::size_t input_count = 0;
        std::size_t output_count = 0;
        table >> input_count >> output_count;
        std::vector<float> inputs(input_count);
        std::vector<float> outputs(output_count);
        for (; !(table >> std::ws).eof(); ++calls) {
            for (float& input : inputs) table >> input;
            REQUIRE(network.activate(inputs, outputs));
            for (const float output : outputs) {
                double expected = 0;
                table >> expected;
                REQUIRE(!table.fail());
                CHECK(std::abs(static_cast<double>(output) - expected) <= 1e-4 * (1 + std::abs(expected)));
            }
        }
    }
    CHECK(calls > 100);
}

TEST_CASE("a recurrent import reads nodes from the call before, and what is not listed as 0") {
    const std::string recurrent = json_sample("neat_python");
    neat::Network network = must(neat::import_neat_python(recurrent));
    const auto gives = [&](double hidden) {
        std::array<float, 3> outputs{};
        REQUIRE(network.activate(std::array{1.0f, -1.0f}, outputs));
        CHECK(outputs[0] == doctest::Approx(1 / (1 + std::exp(-5 * (0.1 - hidden)))));
        CHECK(outputs[1] == 0);
        CHECK(outputs[2] == doctest::Approx(std::tanh(2.5 * 0.5 * -0.5)));
    };
    gives(0);
    gives(0.5); // twice the mean of 0.5 and 0
    network =
        neat::Network(must(neat::import_neat_python_genome(replaced(recurrent, "recurrent", "feedforward"))));
    gives(0.5);
}

TEST_CASE("what cannot be imported is refused by name") {
    const auto is_refused = [](std::string_view old, std::string_view fresh, std::string_view cause) {
        return refused_with(neat::import_neat_python(replaced(json_sample("neat_python"), old, fresh)),
                            cause);
    };
    CHECK(is_refused("recurrent", "ctrnn", R"(network_type is "ctrnn")"));
    CHECK(is_refused("recurrent", "iznn", R"(network_type is "iznn")"));
    CHECK(is_refused(R"("1.0")", R"("2.0")", R"(format_version is "2.0")"));
    CHECK(is_refused(R"("tanh", "custom": false)", R"("tanh", "custom": true)",
                     R"(node 2 has the custom activation "tanh")"));
    CHECK(is_refused(R"("mean", "custom": false)", R"("l2norm", "custom": true)",
                     R"(custom aggregation "l2norm")"));
    CHECK(is_refused("sigmoid", "swish", R"(node 0 has the unknown activation "swish")"));
    CHECK(is_refused("[0, 1, 2]", "[0, -1]", "the key -1 twice"));
    CHECK(is_refused(R"("id": 2)", R"("id": 9)", "node 9 appears twice"));
    CHECK(is_refused(R"("to": 9)", R"("to": -2)", "leads to the input -2"));
    CHECK(is_refused(R"("bias": 0.1)", R"("bias": 1e300)", "node 0: bias"));
    CHECK(is_refused(R"("weight": 0.25)", R"("weight": "x")", "connections[4].weight must be a number"));
}

TEST_CASE("Python's words for numbers that are not finite pass in the metadata, and nowhere that is read") {
    const std::string clean = json_sample("neat_python");
    const neat::Genome expected = must(neat::import_neat_python_genome(clean));
    for (const char* entry :
         {R"("fitness": -Infinity)", R"("range": [NaN,Infinity])", R"("a \" NaN": NaN /* " */)"}) {
        const std::string text =
            replaced(clean, R"("metadata": {)", std::string(R"("metadata": {)") + entry + ", ");
        CHECK(must(neat::import_neat_python_genome(text)) == expected);
    }
    CHECK(refused_with(neat::import_neat_python(replaced(clean, R"("bias": 0.1)", R"("bias": -Infinity)")),
                       R"(nodes[1].bias must be a number, got "-Infinity")"));
}
