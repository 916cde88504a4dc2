#pragma once

// The one way to save as bytes: a walk over the field lists (fields.hpp), inside the envelope (bytes.hpp). A
// flag is a byte, a list is a 32-bit count and its items, and an optional value is a flag and then the value
// if it is set. Names are not written. Reading checks only the form, so a loader validates what it got.

#include <tactica/core/detail/archive/bytes.hpp>
#include <tactica/core/detail/archive/fields.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

namespace TACTICA_NAMESPACE::detail {

template <class T>
concept SavedAsIs = std::is_arithmetic_v<T> || std::is_enum_v<T> || GlmVector<T>;

/// The fewest bytes that any saved T takes.
template <class T>
[[nodiscard]] std::size_t least_bytes(const T& value, std::uint32_t version) {
    if constexpr (SavedAsIs<T>) {
        return saved_size<T>();
    } else if constexpr (retired_size<T> > 0) {
        return retired_size<T>;
    } else if constexpr (is_optional<T>) {
        return 1;
    } else if constexpr (is_list<T>) {
        return sizeof(std::uint32_t);
    } else {
        std::size_t sum = 0;
        detail::list_fields(
            value, [&](std::string_view, const auto& field) { sum += detail::least_bytes(field, version); },
            version);
        return sum;
    }
}

/// The `visit` that writes, to a ByteWriter, a ByteCounter or a Hasher.
template <class Bytes>
class FieldWriter {
public:
    FieldWriter(Bytes& bytes, std::uint32_t version) noexcept : bytes_(bytes), version_(version) {}

    template <class T>
    void operator()(std::string_view name, const T& value) {
        if constexpr (SavedAsIs<T>) {
            bytes_.write(value);
        } else if constexpr (retired_size<T> > 0) {
            TACTICA_ASSERT(false && "only the latest version is written");
        } else if constexpr (is_optional<T>) {
            bytes_.write(value.has_value());
            if (value) (*this)(name, *value);
        } else if constexpr (is_list<T>) {
            bytes_.write_count(value.size());
            for (const auto& item : value) (*this)(name, item);
        } else {
            detail::list_fields(value, *this, version_);
        }
    }

    /// Two lists of one length, as one list of pairs.
    template <class A, class B>
    void pairs(std::string_view name, const StdVector<A>& firsts, const StdVector<B>& seconds) {
        bytes_.write_count(firsts.size());
        for (std::size_t i = 0; i < firsts.size(); ++i) {
            (*this)(name, firsts[i]);
            (*this)(name, seconds[i]);
        }
    }

    /// A list that is not kept as one: `count`, and then the fields that each `row(index)` visits.
    void rows(std::size_t count, const auto& row) {
        bytes_.write_count(count);
        for (std::size_t i = 0; i < count; ++i) row(i);
    }

    /// A struct of another format, as that format's `version` has it.
    template <class T>
    void embedded(std::string_view name, const T& value, std::uint32_t version) {
        FieldWriter(bytes_, version)(name, value);
    }

    /// A part that a reader may pass over: its own `revision`, its size, and the fields of `list(visit)`.
    void droppable(std::uint32_t revision, const auto& list) {
        bytes_.write(revision);
        bytes_.write_sized([&] { list(*this); });
    }

private:
    Bytes& bytes_;
    std::uint32_t version_;
};

/// The `visit` that reads, into a value that is as new.
class FieldReader {
public:
    explicit FieldReader(ByteReader& bytes) noexcept : bytes_(bytes), version_(bytes.version()) {}

    template <class T>
    void operator()(std::string_view name, T& value) {
        if constexpr (SavedAsIs<T>) {
            value = bytes_.read<T>();
        } else if constexpr (constexpr std::size_t size = retired_size<std::remove_const_t<T>>; size > 0) {
            bytes_.skip(size);
        } else if constexpr (is_optional<T>) {
            if (bytes_.read<bool>()) (*this)(name, value.emplace());
        } else if constexpr (is_list<T>) {
            value.resize(bytes_.read_count(least_bytes_of<typename T::value_type>()));
            for (auto& item : value) (*this)(name, item);
        } else {
            detail::list_fields(value, *this, version_);
        }
    }

    template <class A, class B>
    void pairs(std::string_view name, StdVector<A>& firsts, StdVector<B>& seconds) {
        firsts.resize(bytes_.read_count(least_bytes_of<A>() + least_bytes_of<B>()));
        seconds.resize(firsts.size());
        for (std::size_t i = 0; i < firsts.size(); ++i) {
            (*this)(name, firsts[i]);
            (*this)(name, seconds[i]);
        }
    }

    /// Each `row(index)` makes room for itself. None follows a fault, so a false count takes no memory.
    void rows(std::size_t /*count*/, const auto& row) {
        const std::size_t count = bytes_.read_count(1);
        for (std::size_t i = 0; i < count && !bytes_.has_failed(); ++i) row(i);
    }

    template <class T>
    void embedded(std::string_view name, T& value, std::uint32_t version) {
        FieldReader reader(bytes_);
        reader.version_ = version;
        reader(name, value);
    }

    /// Reads the part if it has this `revision`, and otherwise passes over it. Returns whether it was read.
    [[nodiscard]] bool droppable(std::uint32_t revision, const auto& list) {
        const bool is_known = bytes_.read<std::uint32_t>() == revision;
        const std::size_t size = bytes_.read_count(1);
        const std::size_t left_after = bytes_.left() - size;
        is_known ? list(*this) : bytes_.skip(size);
        if (bytes_.left() != left_after) bytes_.fail("holds a part that is not of the size it claims");
        return is_known;
    }

    /// For a list that converts what it reads, so that its loader cannot check it.
    void require(bool holds, std::string_view complaint) noexcept {
        if (!holds) bytes_.fail(complaint);
    }

private:
    template <class T>
    [[nodiscard]] std::size_t least_bytes_of() const {
        return detail::least_bytes(T{}, version_);
    }

    ByteReader& bytes_;
    std::uint32_t version_;
};

/// Replaces the contents of `bytes`.
template <class T>
void save_fields(StdVector<std::byte>& bytes, const ByteFormat& format, const T& value) {
    ByteWriter writer(bytes, format);
    FieldWriter<ByteWriter>(writer, format.version)(format.name, value);
    writer.finish();
}

/// `value` is as new, and is where the fields go.
template <class T>
[[nodiscard]] Result<T> load_fields(std::span<const std::byte> bytes, const ByteFormat& format,
                                    T value = {}) {
    ByteReader reader(bytes, format);
    FieldReader{reader}(format.name, value);
    if (const Result<> read = reader.finish(); !read) return read.error();
    return value;
}

[[nodiscard]] inline Error too_large(const ByteFormat& format, std::size_t most_bytes) noexcept {
    return make_error("the saved ", format.name, " is larger than the limit of ", most_bytes >> 20, " MiB");
}

template <class T>
[[nodiscard]] Result<> save_within(StdVector<std::byte>& bytes, const ByteFormat& format,
                                   std::size_t most_bytes, const T& value) {
    ByteCounter counter{envelope_size};
    FieldWriter<ByteCounter>(counter, format.version)(format.name, value);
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

} // namespace TACTICA_NAMESPACE::detail
