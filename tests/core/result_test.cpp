#include "tests/support/allocations.hpp"
#include "tests/support/helpers.hpp"

#include <tactica/core/detail/archive/bytes.hpp>
#include <tactica/core/detail/validation.hpp>
#include <tactica/core/lockstep.hpp>

using namespace tactica;
using support::refused_with;

TEST_CASE("an error names its first cause and allocates nothing") {
    Result<> result;
    CHECK(support::allocations_during([&] {
              result = detail::Validation()
                           .at_least("count", 3, 0)
                           .above("radius", -4.0f, 0)
                           .above("dt", 0, 0)
                           .result();
          }) == 0);
    CHECK(std::string(result.error().message) == "radius must be above 0, got -4");
    CHECK(refused_with(detail::Validation().above("radius", support::infinity, 0).result(), "finite"));
    CHECK(refused_with(detail::Validation().within("share", support::nan, 0, 1).result(),
                       "share must be from 0 to 1"));
    CHECK(refused_with(detail::Validation().finite("goal", glm::vec2(0, support::nan)).result(), "goal"));
    CHECK(std::string(make_error(std::string(500, 'x'), 12).message).size() == sizeof(Error) - 1);
}

TEST_CASE("saved bytes come back whole, and any damage is refused") {
    constexpr detail::ByteFormat format{"TEST", 1, "sample"};
    std::vector<std::byte> bytes;
    detail::ByteWriter writer(bytes, format);
    writer.write(std::int16_t{-2});
    writer.write(glm::vec2(1.5f, -3));
    writer.finish();
    CHECK(bytes[8] == std::byte{0xfe}); // little-endian, after the tag and version

    const auto load = [&](std::span<const std::byte> saved) -> Result<glm::vec2> {
        detail::ByteReader reader(saved, format);
        const auto factor = static_cast<float>(reader.read<std::int16_t>());
        const auto point = reader.read<glm::vec2>();
        if (const auto finished = reader.finish(); !finished) return finished.error();
        return point * factor;
    };
    CHECK(support::must(load(bytes)) == glm::vec2(-3, 6));
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        CHECK_FALSE(load(std::span(bytes).first(i)));
        auto damaged = bytes;
        damaged[i] ^= std::byte{0x10};
        CHECK_FALSE(load(damaged));
    }
    bytes[4] = std::byte{2};
    CHECK(refused_with(load(bytes), "the saved sample has version 2"));
}

TEST_CASE("the self-check passes under lockstep and notices a changed rounding mode") {
    CHECK(lockstep::enabled);
    CHECK(lockstep::self_check());
    Result<> (*const volatile opaque_check)() = lockstep::self_check;
    std::fesetround(FE_UPWARD);
    const Result<> rounded_up = opaque_check();
    std::fesetround(FE_TONEAREST);
    CHECK(refused_with(rounded_up, "rounding mode"));
}

TEST_CASE("the allocation counter sees an allocation") {
    std::vector<int> numbers;
    CHECK(support::allocations_during([&] { numbers.resize(100); }) == 1);
    struct alignas(64) Line {
        char first = 0;
    };
    std::vector<Line> lines;
    CHECK(support::allocations_during([&] { lines.resize(3); }) == 1);
    const volatile auto address = reinterpret_cast<std::uintptr_t>(lines.data()); // or it is optimised away
    CHECK(address % 64 == 0);
    CHECK(numbers.size() == 100);
}
