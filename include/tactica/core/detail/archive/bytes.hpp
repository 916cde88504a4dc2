#pragma once

// The envelope of everything saved as bytes: a four-letter tag, a 32-bit version, little-endian fields, and a
// 64-bit FNV-1a hash of all that came before.

#include <tactica/core/memory.hpp>
#include <tactica/core/result.hpp>
#include <tactica/core/vector.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

namespace TACTICA_NAMESPACE::detail {

struct ByteFormat {
    std::string_view tag;  ///< Four letters.
    std::uint32_t version; ///< The one written; every earlier one is read.
    std::string_view name; ///< What errors call it, such as "formation".
};

[[nodiscard]] inline std::uint64_t fnv1a(std::span<const std::byte> bytes) noexcept {
    std::uint64_t hash = 0xcbf2'9ce4'8422'2325;
    for (const std::byte byte : bytes) hash = (hash ^ static_cast<std::uint64_t>(byte)) * 0x100'0000'01b3;
    return hash;
}

/// The tag, the version and the hash.
inline constexpr std::size_t envelope_size = 16;

template <class T>
[[nodiscard]] constexpr std::size_t saved_size() noexcept {
    if constexpr (GlmVector<T>) {
        return std::size_t{dimensions<T>} * sizeof(ScalarOf<T>);
    } else {
        return std::is_same_v<T, bool> ? 1 : sizeof(T);
    }
}

/// Write fixed-width types only: `std::size_t` and `long` differ between platforms.
class ByteWriter {
public:
    /// Replaces the contents of `bytes` and keeps its memory. They are whole only after `finish`.
    ByteWriter(StdVector<std::byte>& bytes, const ByteFormat& format) : bytes_(&bytes) {
        bytes.clear();
        for (const char letter : format.tag) write(static_cast<std::uint8_t>(letter));
        write(format.version);
    }

    template <class T>
    void write(const T& value) {
        if constexpr (GlmVector<T>) {
            for (int axis = 0; axis < dimensions<T>; ++axis) write(value[axis]);
        } else if constexpr (std::is_floating_point_v<T>) {
            write(detail::to_bits(value));
        } else {
            if (bytes_->size() - used_ < saved_size<T>()) lengthen(saved_size<T>());
            put(bytes_->data() + used_, static_cast<std::uint64_t>(value),
                std::make_index_sequence<saved_size<T>()>());
            used_ += saved_size<T>();
        }
    }

    void write_count(std::size_t count) { write(static_cast<std::uint32_t>(count)); }

    /// Writes a count of the bytes that `write_part()` then writes.
    void write_sized(const auto& write_part) {
        write_count(0);
        const std::size_t start = used_;
        write_part();
        constexpr std::size_t size = sizeof(std::uint32_t);
        put(bytes_->data() + start - size, used_ - start, std::make_index_sequence<size>());
    }

    void finish() {
        write(fnv1a(std::span(*bytes_).first(used_)));
        bytes_->resize(used_);
    }

private:
    template <std::size_t... Index>
    static void put(std::byte* place, std::uint64_t value, std::index_sequence<Index...> /*bytes*/) noexcept {
        ((place[Index] = static_cast<std::byte>(value >> (8 * Index))), ...);
    }

    /// By many bytes at a time, but past the capacity only when that is used up.
    TACTICA_DETAIL_NOINLINE void lengthen(std::size_t least) {
        constexpr std::size_t stride = 4096;
        const std::size_t needed = used_ + least;
        bytes_->resize((std::max)(needed, (std::min)(needed + stride, bytes_->capacity())));
    }

    StdVector<std::byte>* bytes_;
    std::size_t used_ = 0;
};

/// Stands in for a ByteWriter, to learn how many bytes it would write.
struct ByteCounter {
    std::uint64_t size = 0;

    template <class T>
    void write(const T& /*value*/) noexcept {
        size += saved_size<T>();
    }

    void write_count(std::size_t /*count*/) noexcept { size += sizeof(std::uint32_t); }

    void write_sized(const auto& write_part) {
        write_count(0);
        write_part();
    }
};

/// After the first fault every read gives zero, so a loader reads straight through and asks `finish` once.
class ByteReader {
public:
    ByteReader(std::span<const std::byte> bytes, const ByteFormat& format)
        : rest_(bytes), name_(format.name) {
        for (const char letter : format.tag) {
            if (read<std::uint8_t>() != static_cast<std::uint8_t>(letter))
                fail("does not start with ", format.tag);
        }
        version_ = read<std::uint32_t>();
        if (version_ == 0 || version_ > format.version) {
            fail("has version ", version_, ", and this release reads up to ", format.version);
        }
        if (rest_.size() < hash_size) fail("is truncated");
        if (!result_) return;
        const auto fields = rest_.first(rest_.size() - hash_size);
        rest_ = bytes.last(hash_size);
        if (read<std::uint64_t>() != fnv1a(bytes.first(bytes.size() - hash_size))) {
            fail("is corrupt or truncated: its checksum does not match");
        }
        rest_ = fields;
    }

    [[nodiscard]] std::uint32_t version() const noexcept { return version_; }
    [[nodiscard]] bool has_failed() const noexcept { return !result_; }
    [[nodiscard]] std::size_t left() const noexcept { return rest_.size(); }

    /// Refuses a NaN or an infinity. The range of an enum is the caller's to check.
    template <class T>
    [[nodiscard]] T read() {
        if constexpr (GlmVector<T>) {
            T value(0);
            for (int axis = 0; axis < dimensions<T>; ++axis) value[axis] = read<ScalarOf<T>>();
            return value;
        } else if constexpr (std::is_floating_point_v<T>) {
            const auto bits = read<BitsOf<T>>();
            if ((bits & exponent_bits<T>) != exponent_bits<T>) return from_bits<T>(bits);
            fail("holds a number that is not finite");
            return 0;
        } else if constexpr (std::is_same_v<T, bool>) {
            const auto byte = read<std::uint8_t>();
            if (byte > 1) fail("holds a flag that is neither 0 nor 1");
            return byte == 1;
        } else {
            if (rest_.size() < sizeof(T)) fail("is truncated");
            if (!result_) return T{};
            std::uint64_t value = 0;
            for (std::size_t i = 0; i < sizeof(T); ++i)
                value |= static_cast<std::uint64_t>(rest_[i]) << (8 * i);
            rest_ = rest_.subspan(sizeof(T));
            return static_cast<T>(value);
        }
    }

    void skip(std::size_t size) noexcept {
        if (rest_.size() < size) return fail("is truncated");
        rest_ = rest_.subspan(size);
    }

    /// Refuses a count that the remaining bytes cannot hold, before anything is allocated for it.
    [[nodiscard]] std::size_t read_count(std::size_t least_bytes_each) {
        const auto count = read<std::uint32_t>();
        if (count <= rest_.size() / least_bytes_each) return count;
        fail("claims ", count, " items, more than it holds");
        return 0;
    }

    /// Completes the sentence "the saved formation ...". Only the first fault is kept.
    template <class... Parts>
    void fail(const Parts&... complaint) noexcept {
        if (result_) result_ = make_error("the saved ", name_, " ", complaint...);
    }

    [[nodiscard]] Result<> finish() noexcept {
        if (!rest_.empty()) fail("has ", rest_.size(), " bytes too many");
        return result_;
    }

private:
    static constexpr std::size_t hash_size = 8;

    std::span<const std::byte> rest_;
    std::string_view name_;
    std::uint32_t version_ = 0;
    Result<> result_;
};

} // namespace TACTICA_NAMESPACE::detail
