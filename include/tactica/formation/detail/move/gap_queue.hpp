#pragma once

#include <tactica/core/detail/archive/fields.hpp>
#include <tactica/formation/detail/member.hpp>

#include <optional>

namespace TACTICA_NAMESPACE::formation::detail {

/// The column that a formation becomes at a gap too narrow for its layout; queueing.hpp has the rules. The
/// members are kept in the order in which they fill it, line by line from the front left.
class GapQueue {
public:
    [[nodiscard]] bool is_formed() const noexcept { return files_ != 0; }
    /// How many go abreast, or 0 with no queue.
    [[nodiscard]] std::uint32_t files() const noexcept { return files_; }
    /// Once it is open, the distance along the corridor at which members leave for their slots.
    [[nodiscard]] std::optional<float> exit() const noexcept { return exit_; }

    /// Whether it is mixed with another formation, and keeps no files (merging.hpp).
    [[nodiscard]] bool is_merged() const noexcept { return is_merged_; }

    [[nodiscard]] bool holds(const Member& member) const noexcept {
        return is_formed() && !member.is_apart() && (!exit_ || member.target.along < *exit_);
    }

    void form(std::uint32_t files) noexcept { files_ = files; }
    void merge() noexcept {
        dissolve();
        files_ = 1;
        is_merged_ = true;
    }
    void set_exit(float along) noexcept { exit_ = along; }
    void close_exit() noexcept { exit_.reset(); }
    void dissolve() noexcept { *this = {}; }

private:
    friend struct tactica::detail::Fields<GapQueue>;

    std::uint32_t files_ = 0;
    std::optional<float> exit_;
    bool is_merged_ = false;
};

} // namespace TACTICA_NAMESPACE::formation::detail
