#pragma once

#include <tactica/core/memory.hpp>

#include <algorithm>
#include <cstddef>
#include <utility>

namespace TACTICA_NAMESPACE::rts::detail {

/// A list of items that own memory. Unlike a vector, it destroys none when it gets shorter, so their memory
/// is still there when it gets longer again, as after a rollback.
template <class T>
class KeptList {
public:
    KeptList() = default;
    KeptList(const KeptList&) = default;
    KeptList(KeptList&& other) noexcept
        : items_(std::move(other.items_)), size_(std::exchange(other.size_, 0)) {}
    ~KeptList() = default;

    KeptList& operator=(const KeptList& other) {
        if (this == &other) return *this;
        if (items_.size() < other.size_) items_.resize(other.size_);
        std::copy(other.begin(), other.end(), begin());
        size_ = other.size_;
        return *this;
    }

    KeptList& operator=(KeptList&& other) noexcept {
        items_ = std::move(other.items_);
        size_ = std::exchange(other.size_, 0);
        return *this;
    }

    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] std::size_t capacity() const noexcept { return items_.capacity(); }
    [[nodiscard]] bool empty() const noexcept { return size_ == 0; }
    [[nodiscard]] T* begin() noexcept { return items_.data(); }
    [[nodiscard]] T* end() noexcept { return items_.data() + size_; }
    [[nodiscard]] const T* begin() const noexcept { return items_.data(); }
    [[nodiscard]] const T* end() const noexcept { return items_.data() + size_; }
    T& operator[](std::size_t index) noexcept { return items_[index]; }
    const T& operator[](std::size_t index) const noexcept { return items_[index]; }

    /// The item is as new.
    T& emplace_back() {
        if (size_ == items_.size()) items_.emplace_back();
        const T fresh{};
        return items_[size_++] = fresh;
    }

    /// The others are copied forward, so that each piece of memory stays at its index.
    void pop_front() {
        std::copy(begin() + 1, end(), begin());
        --size_;
    }

    void clear() noexcept { size_ = 0; }
    void shrink_to(std::size_t size) noexcept { size_ = (std::min)(size_, size); }

    /// Keeps as many items as `other` does, and calls `reserve_item(own, others)` for each.
    void reserve_like(const KeptList& other, const auto& reserve_item) {
        items_.reserve(other.items_.capacity());
        if (items_.size() < other.items_.size()) items_.resize(other.items_.size());
        for (std::size_t i = 0; i < other.items_.size(); ++i) reserve_item(items_[i], other.items_[i]);
    }

private:
    StdVector<T> items_;
    std::size_t size_ = 0;
};

} // namespace TACTICA_NAMESPACE::rts::detail
