#pragma once

// Each saved struct lists its fields once, in an overload of `Fields<T>::list`. The byte and JSON formats
// both walk these lists, so their names and order are part of the formats.

#include <tactica/core/detail/archive/bytes.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/neat/genes.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>

namespace TACTICA_NAMESPACE::neat::detail {

/// Has `static void list(auto& value, const auto& visit)`, which calls `visit(name, field)` for each field.
template <class T>
struct Fields;

template <class T>
inline constexpr bool is_list = false;
template <class T>
inline constexpr bool is_list<StdVector<T>> = true;
template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

template <>
struct Fields<NodeGene> {
    static void list(auto& node, const auto& visit) {
        visit("id", node.id);
        visit("bias", node.bias);
        visit("activation", node.activation);
        visit("aggregation", node.aggregation);
        visit("gain", node.gain);
    }
};

template <>
struct Fields<LinkGene> {
    static void list(auto& link, const auto& visit) {
        visit("innovation", link.innovation);
        visit("from", link.from);
        visit("to", link.to);
        visit("weight", link.weight);
        visit("is_enabled", link.is_enabled);
        visit("is_delayed", link.is_delayed);
    }
};

template <>
struct Fields<Genes> {
    static void list(auto& genes, const auto& visit) {
        visit("inputs", genes.inputs);
        visit("outputs", genes.outputs);
        visit("nodes", genes.nodes);
        visit("links", genes.links);
    }
};

/// Stands in for a ByteWriter, to learn how many bytes it would write.
struct ByteCounter {
    /// Starts with the tag, the version and the checksum.
    std::uint64_t size = 16;

    void write(const auto& value) noexcept { size += sizeof value; }
    void write_count(std::size_t /*count*/) noexcept { size += sizeof(std::uint32_t); }
};

template <class Writer, class T>
void write_fields(Writer& writer, const T& value) {
    if constexpr (std::is_same_v<T, bool>) {
        writer.write(static_cast<std::uint8_t>(value));
    } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
        writer.write(value);
    } else if constexpr (is_list<T>) {
        writer.write_count(value.size());
        for (const auto& item : value) detail::write_fields(writer, item);
    } else if constexpr (is_optional<T>) {
        detail::write_fields(writer, value.has_value());
        if (value) detail::write_fields(writer, *value);
    } else {
        Fields<T>::list(value,
                        [&](std::string_view, const auto& field) { detail::write_fields(writer, field); });
    }
}

/// The fewest bytes that a saved T takes.
template <class T>
[[nodiscard]] std::size_t least_bytes(const T& value) {
    if constexpr (std::is_same_v<T, bool> || is_optional<T>) {
        return 1;
    } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
        return sizeof(T);
    } else if constexpr (is_list<T>) {
        return sizeof(std::uint32_t);
    } else {
        std::size_t bytes = 0;
        Fields<T>::list(value,
                        [&](std::string_view, const auto& field) { bytes += detail::least_bytes(field); });
        return bytes;
    }
}

template <class T>
void read_fields(ByteReader& reader, T& value) {
    if constexpr (std::is_same_v<T, bool>) {
        const auto byte = reader.read<std::uint8_t>();
        if (byte > 1) reader.fail("holds a flag that is neither 0 nor 1");
        value = byte == 1;
    } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
        value = reader.read<T>();
    } else if constexpr (is_list<T>) {
        value.resize(reader.read_count(detail::least_bytes(typename T::value_type{})));
        for (auto& item : value) detail::read_fields(reader, item);
    } else if constexpr (is_optional<T>) {
        bool is_present = false;
        detail::read_fields(reader, is_present);
        if (is_present) detail::read_fields(reader, value.emplace());
    } else {
        Fields<T>::list(value, [&](std::string_view, auto& field) { detail::read_fields(reader, field); });
    }
}

template <class T>
void save_fields(StdVector<std::byte>& bytes, const ByteFormat& format, const T& value) {
    ByteWriter writer(bytes, format);
    detail::write_fields(writer, value);
    writer.finish();
}

/// What it reads still needs validating.
template <class T>
[[nodiscard]] Result<T> load_fields(std::span<const std::byte> bytes, const ByteFormat& format) {
    ByteReader reader(bytes, format);
    T value;
    detail::read_fields(reader, value);
    if (const Result<> read = reader.finish(); !read) return read.error();
    return value;
}

[[nodiscard]] inline Error too_large(const ByteFormat& format, std::size_t most_bytes) noexcept {
    return make_error("the saved ", format.name, " is larger than the limit of ", most_bytes >> 20, " MiB");
}

template <class T>
[[nodiscard]] Result<> save_within(StdVector<std::byte>& bytes, const ByteFormat& format,
                                   std::size_t most_bytes, const T& value) {
    ByteCounter counter;
    detail::write_fields(counter, value);
    if (counter.size > most_bytes) return too_large(format, most_bytes);
    bytes.reserve(static_cast<std::size_t>(counter.size));
    detail::save_fields(bytes, format, value);
    return {};
}

template <class T>
[[nodiscard]] Result<T> load_within(std::span<const std::byte> bytes, const ByteFormat& format,
                                    std::size_t most_bytes) {
    if (bytes.size() > most_bytes) return too_large(format, most_bytes);
    return detail::load_fields<T>(bytes, format);
}

} // namespace TACTICA_NAMESPACE::neat::detail
