#include "examples/support/grid_map.hpp"
#include "tests/support/helpers.hpp"

#include <cstdint>
#include <string>
#include <vector>

TEST_CASE("a map reads alike however it was saved") {
    for (const char* const text : {
             "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n",
             "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.",
             "\xef\xbb\xbftype octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GS@\r\nOTW.\r\n\r\n\r\n",
             "type octile\rheight 2\rwidth 4\rmap\r.GS@\rOTW.\r",
             "\ntype octile \nwidth\t4\nheight  2\n\nmap \n.GS@ \n\nOTW.\t\n \n",
         }) {
        const example::GridMap map = support::must(example::parse_grid_map(text));
        CHECK(map.width == 4);
        CHECK(map.height == 2);
        CHECK(map.walkable == std::vector<std::uint8_t>{1, 1, 1, 0, 0, 0, 0, 1});
    }
}

TEST_CASE("a bad map is refused by line") {
    const auto refuses = [](const std::string& text, std::string_view cause) {
        return support::refused_with(example::parse_grid_map(text), cause);
    };
    const std::string header = "type octile\r\nheight 2\r\nwidth 2\r\nmap\r\n";
    CHECK(refuses("", "line 1: a map starts with"));
    CHECK(refuses("\xff\xfet", "UTF-16"));
    CHECK(refuses("type octile\n", "expected 'height', 'width' or 'map'"));
    CHECK(refuses("type octile\nheight 2\nmap\n", "line 3: width must come before"));
    CHECK(refuses("type octile\nheight 2\nheight 2\n", "line 3: height is given twice"));
    for (const std::string side : {"0", "-1", "8193", "99999999999", "2.5", "two", ""}) {
        CHECK(refuses("type octile\nheight " + side + "\n",
                      "line 2: height must be a whole number from 1 to 8192"));
    }
    CHECK(refuses(header + "..\n...\n", "line 6: expected 2 cells, got 3"));
    CHECK(refuses(header + ".x\n..\n", "line 5, cell 2"));
    CHECK(refuses(header + "..\n", "ends after 1 of 2 rows"));
    CHECK(refuses(header + "..\n..\n..\n", "line 7: the map has more than 2 rows"));
    CHECK(support::refused_with(example::read_grid_map("no/such.map"), "cannot read the map no/such.map"));
    CHECK(support::refused_with(example::read_grid_map("."), "cannot read"));
}
