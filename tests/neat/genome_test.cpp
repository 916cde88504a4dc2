#include "tests/neat/fuzzing.hpp"
#include "tests/support/helpers.hpp"
#include "tests/support/samples.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

using namespace neat_support;
using support::must;
using support::refused_with;

namespace {

tactica::Result<neat::Genome> edited_sample(const auto& edit) {
    neat::Genes genes = sample_genome().genes();
    edit(genes);
    return neat::Genome::create(genes);
}

} // namespace

TEST_CASE("genes may come in any order") {
    CHECK(must(edited_sample([](neat::Genes& genes) {
              std::reverse(genes.nodes.begin(), genes.nodes.end());
              std::reverse(genes.links.begin(), genes.links.end());
          })) == sample_genome());
}

TEST_CASE("genes that make no network are refused with their cause") {
    const auto is_refused = [](void (*edit)(neat::Genes&), std::string_view cause) {
        return refused_with(edited_sample(edit), cause);
    };
    CHECK(is_refused([](neat::Genes& g) { g.inputs = -1; }, "inputs must be from 0"));
    CHECK(is_refused([](neat::Genes& g) { g.outputs = 2; }, "output 1 needs a node with id 3"));
    CHECK(is_refused([](neat::Genes& g) { g.nodes[1].id = 1; }, "node 1: it is an input"));
    CHECK(is_refused([](neat::Genes& g) { g.nodes[1].id = 2; }, "node 2: it appears twice"));
    CHECK(is_refused([](neat::Genes& g) { g.nodes[1].bias = support::nan; }, "node 7: bias"));
    CHECK(is_refused([](neat::Genes& g) { g.nodes[1].gain = 2e6f; }, "node 7: gain"));
    CHECK(is_refused([](neat::Genes& g) { g.links[1].weight = support::infinity; }, "link 1: weight"));
    CHECK(is_refused([](neat::Genes& g) { g.links[1].innovation = 0; }, "link 0: two have"));
    CHECK(is_refused([](neat::Genes& g) { g.links[1].from = 5; }, "there is no node 5"));
    CHECK(is_refused([](neat::Genes& g) { g.links[1].to = 8; }, "there is no node 8"));
    CHECK(is_refused([](neat::Genes& g) { g.links[1].to = 0; }, "leads to input 0"));
    CHECK(is_refused([](neat::Genes& g) { g.links[1].from = 0; }, "two links lead from node 0 to node 2"));
    CHECK(is_refused([](neat::Genes& g) { g.links[4].is_delayed = false; }, "cycle"));
    CHECK(is_refused([](neat::Genes& g) { g.links.push_back({20, 2, 7, 1, false}); }, "cycle"));
}

TEST_CASE("version 1 of the genome's bytes reads and writes as documented") {
    const std::vector<std::byte> bytes = support::sample_bytes("neat/samples/genome_v1.bin");
    CHECK(must(neat::Genome::load(bytes)) == sample_genome());
    std::vector<std::byte> saved(3);
    sample_genome().save(saved);
    CHECK(saved == bytes);
}

TEST_CASE("version 1 of a run's bytes loads mid-generation") {
    neat::Population population =
        must(neat::Population::load(support::sample_bytes("neat/samples/population_v1.bin")));
    CHECK(population.settings().seed == 0xfedc'ba98'7654'3211);
    CHECK(population.generation() == 3);
    CHECK(population.size() == 5);
    CHECK(population.untold() == 3);
    neat::evolve(population, curve_fitness, {.generations = 5});
    CHECK(population.history().back().evaluations == 25);
}

TEST_CASE("damaged bytes are refused with their cause") {
    const std::vector<std::byte> whole = support::sample_bytes("neat/samples/genome_v1.bin");
    for (std::size_t size = 0; size < whole.size(); ++size) {
        CHECK(refused_with(neat::Genome::load(std::span(whole).first(size)), "truncated"));
        std::vector<std::byte> flipped = whole;
        flipped[size] ^= std::byte{4};
        CHECK(!neat::Genome::load(flipped));
    }
    const auto with_byte = [&](std::size_t place, int value) {
        std::vector<std::byte> bytes = whole;
        bytes[place] = static_cast<std::byte>(value);
        return neat::Genome::load(resealed(bytes));
    };
    CHECK(refused_with(with_byte(4, 2), "has version 2"));
    CHECK(refused_with(with_byte(19, 0x7f), "more than it holds"));
    CHECK(refused_with(with_byte(28, 19), "activation must be from 0 to 18"));
    CHECK(refused_with(with_byte(68, 2), "neither 0 nor 1"));
    CHECK(refused_with(neat::Population::load(whole), "does not start with TNPO"));
}

TEST_CASE("bytes past the limit are refused unread") {
    // Never written, so it takes no memory.
    constexpr std::size_t size = (std::size_t{1} << 30) + 1;
    std::allocator<std::byte> allocator;
    const std::span bytes(allocator.allocate(size), size);
    CHECK(refused_with(neat::Population::load(bytes), "population is larger than the limit of 1024 MiB"));
    CHECK(refused_with(neat::Genome::load(bytes.first((96 << 20) + 1)),
                       "genome is larger than the limit of 96 MiB"));
    allocator.deallocate(bytes.data(), size);
}

TEST_CASE("saving stops at the very size at which loading does") {
    // The real limit is too large for a test.
    std::vector<std::byte> whole;
    REQUIRE(
        must(neat::Population::load(support::sample_bytes("neat/samples/population_v1.bin"))).save(whole));
    const neat::Population population = must(neat::Population::load(whole));
    const auto& state = neat::detail::PopulationAccess::state(population);
    for (const std::size_t limit : {whole.size() - 1, whole.size()}) {
        const bool fits = limit == whole.size();
        std::vector<std::byte> bytes;
        CHECK(neat::detail::save_within(bytes, neat::detail::population_format, limit, state).has_value() ==
              fits);
        CHECK(bytes.size() == (fits ? limit : 0));
        CHECK(neat::detail::load_within<neat::detail::State>(whole, neat::detail::population_format, limit)
                  .has_value() == fits);
    }
}

TEST_CASE("whatever loads from mutated bytes behaves") {
    tactica::Random random(1);
    for (const char* name : {"genome_v1.bin", "population_v1.bin"}) {
        const std::vector<std::byte> whole = support::sample_bytes(std::string("neat/samples/") + name);
        int loaded = 0;
        constexpr int rounds = 3000;
        for (int round = 0; round < rounds; ++round) {
            std::vector<std::byte> bytes = whole;
            for (std::uint32_t edits = 1 + random.below(3); edits > 0; --edits) {
                const std::uint32_t place = random.below(static_cast<std::uint32_t>(bytes.size()));
                const std::uint32_t bound = random.chance(0.5f) ? 8 : 256;
                bytes[place] = static_cast<std::byte>(random.below(bound));
                if (random.chance(0.05f)) bytes.erase(bytes.begin() + static_cast<std::ptrdiff_t>(place));
            }
            loaded += fuzz_bytes(bytes) ? 1 : 0;
        }
        CHECK(loaded > rounds / 20);
        CHECK(loaded < rounds);
    }
}

TEST_CASE("DOT shows every gene, and names stay text") {
    const std::array<std::string_view, 1> names{"a\"];\n\\N &lt;"};
    CHECK(neat::to_dot(sample_genome(), names) == R"(digraph genome {
  rankdir=LR;
  { rank=source; node [shape=box];
    0 [label="a\"]; \\N &amp;lt;"];
    1 [label="input 1"];
  }
  2 [label="output 0\nidentity\nbias 0.25", peripheries=2];
  7 [label="node 7\nrelu of greatest\ngain 2.00\nbias -0.50"];
  0 -> 2 [label="1.50", penwidth=1.25, color=steelblue];
  1 -> 2 [label="0.10", penwidth=0.55, color=grey, style=dotted];
  1 -> 7 [label="3.00", penwidth=2.00, color=steelblue];
  7 -> 2 [label="-1.00", penwidth=1.00, color=darkorange];
  2 -> 2 [label="0.50", penwidth=0.75, color=steelblue, style=dashed, constraint=false];
}
)");
}

TEST_CASE("DOT shows an empty genome, and the largest and smallest numbers") {
    const std::array<std::string_view, 3> names{"", "end\\", "spare"};
    CHECK(neat::to_dot({}, names) ==
          "digraph genome {\n  rankdir=LR;\n  { rank=source; node [shape=box];\n  }\n}\n");
    const neat::Genome extreme = must(neat::Genome::create(
        {.inputs = 1,
         .outputs = 1,
         .nodes = {{.id = 1, .bias = -1e6f}, {.id = 0xffff'ffff, .bias = 1e-44f, .gain = 1e6f}},
         .links = {{0xffff'ffff, 0, 0xffff'ffff, -1e6f}}}));
    const std::string dot = neat::to_dot(extreme, names);
    for (const char* part : {R"(0 [label=""])", R"(1 [label="end\\\nsigmoid\nbias -1000000.00")",
                             R"("node 4294967295\nsigmoid\ngain 1000000.00\nbias 0.00")",
                             R"(0 -> 4294967295 [label="-1000000.00", penwidth=3.00,)"}) {
        CHECK_MESSAGE(dot.find(part) != std::string::npos, dot);
    }
}
