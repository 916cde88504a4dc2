#include "tests/support/helpers.hpp"

#include <tactica/core/detail/archive/archive.hpp>
#include <tactica/core/detail/archive/hasher.hpp>

#include <optional>
#include <set>
#include <vector>

namespace archive_test {

/// Version 2 added `range` and dropped `colour`.
struct Tower {
    glm::vec2 position = glm::vec2(0);
    std::optional<std::uint16_t> guard{};
    float range = 7;

    bool operator==(const Tower&) const = default;
};

} // namespace archive_test

template <>
struct tactica::detail::Fields<archive_test::Tower> {
    static void list(auto& tower, auto& visit, std::uint32_t version) {
        visit("position", tower.position);
        if (version < 2) visit("colour", retired<4>);
        visit("guard", tower.guard);
        if (version >= 2) visit("range", tower.range);
    }
};

namespace archive_test {
namespace {

namespace detail = tactica::detail;
using support::must;
using support::refused_with;
using Towers = std::vector<Tower>;

constexpr detail::ByteFormat first_format{"TOWR", 1, "towers"};
constexpr detail::ByteFormat second_format{"TOWR", 2, "towers"};

std::vector<std::byte> bytes_of(const detail::ByteFormat& format, const auto&... values) {
    std::vector<std::byte> bytes;
    detail::ByteWriter writer(bytes, format);
    (writer.write(values), ...);
    writer.finish();
    return bytes;
}

TEST_CASE("a field list writes its fields in order, and reads them back") {
    const Towers towers{{{1, 2}, 9, 3}, {{4, 5}, std::nullopt, 6}};
    const auto expected =
        bytes_of(second_format, 2U, 1.0f, 2.0f, true, std::uint16_t{9}, 3.0f, 4.0f, 5.0f, false, 6.0f);
    std::vector<std::byte> bytes;
    CHECK_FALSE(detail::save_within(bytes, second_format, expected.size() - 1, towers));
    CHECK(detail::save_within(bytes, second_format, expected.size(), towers));
    CHECK(bytes == expected);
    CHECK(must(detail::load_fields<Towers>(bytes, second_format)) == towers);
}

TEST_CASE("an earlier version's dropped field is passed over, and a later field keeps its default") {
    const auto bytes = bytes_of(first_format, 1U, 1.0f, 2.0f, 0xff00ffU, true, std::uint16_t{9});
    CHECK(must(detail::load_fields<Towers>(bytes, second_format)) == Towers{{{1, 2}, 9, 7}});
}

TEST_CASE("a count beyond the bytes and a flag beyond 1 are refused") {
    const auto load = [](std::uint32_t count, std::uint8_t flag) {
        return detail::load_fields<Towers>(bytes_of(second_format, count, 1.0f, 2.0f, flag, 3.0f),
                                           second_format);
    };
    CHECK(load(1, 0));
    CHECK(refused_with(load(2, 0), "claims 2 items"));
    CHECK(refused_with(load(1, 2), "neither 0 nor 1"));
}

TEST_CASE("a droppable part is read only at its own revision, and what follows it either way") {
    std::vector<std::byte> bytes;
    detail::ByteWriter writer(bytes, first_format);
    detail::FieldWriter(writer, 1).droppable(5, [](auto& visit) { visit("part", 1.5f); });
    writer.write(8);
    writer.finish();
    CHECK(bytes == bytes_of(first_format, 5U, 4U, 1.5f, 8));

    for (const std::uint32_t revision : {4U, 5U, 6U}) {
        detail::ByteReader reader(bytes, first_format);
        float part = 0;
        CHECK(detail::FieldReader(reader).droppable(revision, [&](auto& visit) { visit("part", part); }) ==
              (revision == 5));
        CHECK(part == (revision == 5 ? 1.5f : 0));
        CHECK(reader.read<int>() == 8);
        CHECK(reader.finish());
    }

    detail::ByteReader reader(bytes, first_format);
    std::uint64_t too_long = 0;
    CHECK(detail::FieldReader(reader).droppable(5, [&](auto& visit) { visit("part", too_long); }));
    CHECK(refused_with(reader.finish(), "size it claims"));
}

TEST_CASE("rows stop at the first fault, and an embedded struct keeps its own format's version") {
    const Towers towers{{{1, 2}, 9, 3}};
    std::vector<std::byte> bytes;
    detail::ByteWriter writer(bytes, first_format);
    detail::FieldWriter fields(writer, 1);
    fields.embedded("towers", towers, 2);
    fields.rows(5000, [&](std::size_t row) { fields("flag", static_cast<std::uint8_t>(row)); });
    writer.finish();

    detail::ByteReader reader(bytes, first_format);
    detail::FieldReader reading(reader);
    Towers loaded;
    reading.embedded("towers", loaded, 2);
    CHECK(loaded == towers);
    std::vector<std::uint8_t> flags;
    reading.rows(0, [&](std::size_t /*row*/) { flags.push_back(reader.read<bool>() ? 1 : 0); });
    CHECK(flags == std::vector<std::uint8_t>{0, 1, 0});
    CHECK(refused_with(reader.finish(), "neither 0 nor 1"));
}

TEST_CASE("a hash of fields changes with any one or two of their bits") {
    constexpr std::size_t words = 4;
    std::set<std::uint64_t> hashes;
    std::size_t count = 0;
    for (std::size_t first = 0; first < 64 * words; ++first) {
        for (std::size_t second = first; second < 64 * words; ++second, ++count) {
            std::array<std::uint64_t, words> values{};
            for (const std::size_t bit : {first, second}) values[bit / 64] |= std::uint64_t{1} << bit % 64;
            detail::Hasher hasher;
            detail::FieldWriter(hasher, 1)("values", values);
            hashes.insert(hasher.result());
        }
    }
    CHECK(hashes.size() == count);
}

} // namespace
} // namespace archive_test
