#include "examples/support/arguments.hpp"
#include "examples/support/replay.hpp"
#include "tests/support/helpers.hpp"

#include <fstream>
#include <sstream>

namespace {

std::string saved_page(const example::Replay& replay) {
    const std::string path = "support_test_replay.html";
    REQUIRE(replay.save(path));
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    std::filesystem::remove(path);
    return text.str();
}

} // namespace

TEST_CASE("text in a replay stays text") {
    const std::string hostile = "</script><img src=x>\"\\\n";
    example::Replay replay({.title = hostile});
    const example::Pen pen = replay.add(example::Style{.name = hostile});
    replay.note(hostile);
    replay.frame(0, hostile).label(pen, {1, 1}, hostile);
    replay.add(example::Chart{.title = hostile, .x_label = hostile, .series = {{.name = hostile}}});
    replay.add(example::HeatMap{.title = hostile, .rows = {hostile}, .columns = {hostile}, .values = {1}});
    const std::string page = saved_page(replay);
    CHECK(page.find("<img") == std::string::npos);
    CHECK(page.find(R"(\u003c/script\u003e\u003cimg src=x\u003e\u0022\u005c\u000a)") != std::string::npos);
}

TEST_CASE("a long replay is thinned to a few megabytes and keeps its end") {
    example::Replay replay({.title = "long"});
    const example::Pen pen = replay.add(example::Style{});
    for (int frame = 0; frame <= 700; ++frame) {
        example::Drawing& drawing = replay.frame(static_cast<float>(frame), std::string(8000, 'x'));
        drawing.disc(pen, {1, 2}, 3);
    }
    const std::string page = saved_page(replay);
    CHECK(page.size() < 4'000'000);
    CHECK(page.find("\"time\":700,") != std::string::npos);
    CHECK(support::refused_with(replay.save("no/such/folder/replay.html"), "no/such/folder"));
}

TEST_CASE("long tracks are thinned to a few megabytes") {
    example::Replay replay({.title = "long", .z_range = glm::vec2(0, 100)});
    example::Track track{.pen = replay.add(example::Style{}), .interval = 0.25f};
    for (int i = 0; i < 1000; ++i) track.points.emplace_back(static_cast<float>(i % 7));
    for (int i = 0; i < 700; ++i) replay.add(track);
    replay.add(example::Track{});
    const std::string page = saved_page(replay);
    CHECK(page.size() < 4'000'000);
    CHECK(page.find("\"interval\":1,") != std::string::npos);
    CHECK(page.find("\"points\":[]") == std::string::npos);
}

TEST_CASE("arguments are read in both spellings and mistakes are refused") {
    int units = 10;
    int side = 0;
    example::Arguments arguments("sample", "");
    arguments.number("--units", units, 1, 100, "");
    arguments.choice("--side", side, {"red", "blue"}, "");
    const auto parse = [&](std::vector<const char*> words) {
        words.insert(words.begin(), "sample");
        return arguments.parse(static_cast<int>(words.size()), words.data());
    };
    CHECK_FALSE(parse({"--units", "20", "--side=blue", "--seed", "18446744073709551615"}));
    CHECK(units == 20);
    CHECK(side == 1);
    CHECK(arguments.seed == UINT64_MAX);
    for (const char* mistake :
         {"--units=0", "--units=2.5", "--units=", "--side=green", "--seed=-1", "stray"}) {
        CHECK(parse({mistake}) == 2);
    }
    CHECK(units == 20);
}
