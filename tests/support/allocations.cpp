#include "tests/support/allocations.hpp"

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>

namespace {

std::atomic<std::size_t> calls{0};
std::atomic<std::size_t> bytes{0};

void count_allocation(std::size_t size) noexcept {
    calls.fetch_add(1, std::memory_order_relaxed);
    bytes.fetch_add(size, std::memory_order_relaxed);
}

} // namespace

std::size_t support::allocation_count() noexcept {
    return calls.load();
}

std::size_t support::allocated_bytes() noexcept {
    return bytes.load();
}

#ifdef __has_feature
#if __has_feature(thread_sanitizer)
#define SANITIZER_OWNS_NEW
#endif
#endif

#ifdef SANITIZER_OWNS_NEW

extern "C" void __sanitizer_malloc_hook(const volatile void* /*memory*/, std::size_t size) {
    count_allocation(size);
}

#else

// Where these are inlined, GCC takes the malloc and free inside for a mismatch with new and delete.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmismatched-new-delete"
#endif

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    count_allocation(size);
    return std::malloc(size > 0 ? size : 1);
}

void* operator new(std::size_t size) {
    if (void* memory = operator new(size, std::nothrow)) return memory;
    throw std::bad_alloc();
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

// Over-aligned types take these. Windows lacks aligned_alloc, so the start of the block is kept before it.
void* operator new(std::size_t size, std::align_val_t alignment) {
    std::size_t room = size + static_cast<std::size_t>(alignment);
    void* const block = operator new(room + sizeof(void*));
    void* memory = static_cast<char*>(block) + sizeof(void*);
    std::align(static_cast<std::size_t>(alignment), size, memory, room);
    std::memcpy(static_cast<char*>(memory) - sizeof(void*), static_cast<const void*>(&block), sizeof(void*));
    return memory;
}

void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
    if (memory == nullptr) return;
    void* block = nullptr;
    std::memcpy(static_cast<void*>(&block), static_cast<char*>(memory) - sizeof(void*), sizeof(void*));
    std::free(block);
}

void operator delete(void* memory, std::size_t /*size*/, std::align_val_t alignment) noexcept {
    operator delete(memory, alignment);
}

#endif
