#pragma once

#include <tactica/adapters/json/text.hpp>

#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <sys/stat.h>
#else
#include <unistd.h>
#endif

namespace TACTICA_NAMESPACE::detail::json {

namespace fs = std::filesystem;

/// Only the end of a long path is shown, which leaves room for the cause.
[[nodiscard]] inline Error file_error(const fs::path& path, std::string_view cause) {
    constexpr std::size_t room = 48;
    const auto letters = path.u8string();
    const std::string name(letters.begin(), letters.end());
    const std::size_t cut = name.size() > room ? name.size() - room : 0;
    return make_error(cut > 0 ? "..." : "", std::string_view(name).substr(cut), ": ", cause);
}

[[nodiscard]] inline std::error_code last_fault() noexcept {
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

#ifdef _WIN32
[[nodiscard]] inline std::FILE* open_to_read(const fs::path& path) noexcept {
    return _wfsopen(path.c_str(), L"rb", _SH_DENYNO);
}

[[nodiscard]] inline std::FILE* open_new(const fs::path& path) noexcept {
    int descriptor = -1;
    errno = _wsopen_s(&descriptor, path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _SH_DENYNO,
                      _S_IREAD | _S_IWRITE);
    return errno != 0 ? nullptr : _fdopen(descriptor, "wb");
}

[[nodiscard]] inline bool reaches_disk(std::FILE* file) noexcept {
    return _commit(_fileno(file)) == 0;
}
#else
[[nodiscard]] inline std::FILE* open_to_read(const fs::path& path) noexcept {
    return std::fopen(path.c_str(), "rb");
}

[[nodiscard]] inline std::FILE* open_new(const fs::path& path) noexcept {
    return std::fopen(path.c_str(), "wbx");
}

[[nodiscard]] inline bool reaches_disk(std::FILE* file) noexcept {
    return fsync(fileno(file)) == 0 || errno == EINVAL; // some file systems cannot sync
}
#endif

[[nodiscard]] inline Result<std::string> read_file(const fs::path& path) {
    std::error_code fault;
    if (fs::file_size(path, fault) > most_bytes && !fault) return file_error(path, too_large().message);
    std::FILE* const file = open_to_read(path);
    if (file == nullptr) return file_error(path, last_fault().message());
    std::string text;
    std::array<char, 16384> buffer{};
    // A pipe has no size, so the limit is watched here too.
    for (std::size_t count = buffer.size(); count == buffer.size() && text.size() <= most_bytes;) {
        count = std::fread(buffer.data(), 1, buffer.size(), file);
        text.append(buffer.data(), count);
    }
    fault = std::ferror(file) != 0 ? last_fault() : std::error_code();
    std::fclose(file);
    if (fault) return file_error(path, fault.message());
    return text;
}

/// Closes the file.
[[nodiscard]] inline std::error_code write_through(std::FILE* file, std::string_view text) noexcept {
    const bool is_written = std::fwrite(text.data(), 1, text.size(), file) == text.size() &&
                            std::fflush(file) == 0 && reaches_disk(file);
    const std::error_code fault = is_written ? std::error_code() : last_fault();
    return std::fclose(file) == 0 || fault ? fault : last_fault();
}

/// The file that a path ends at after any links, which need not exist yet.
[[nodiscard]] inline Result<fs::path> follow_links(const fs::path& path) {
    constexpr int most_links = 40; // as on Linux
    fs::path target = path;
    std::error_code fault;
    for (int links = 0; fs::is_symlink(target, fault); ++links) {
        if (links == most_links) return file_error(path, "its links form a loop");
        target = target.parent_path() / fs::read_symlink(target, fault);
        if (fault) return file_error(path, fault.message());
    }
    return target;
}

/// Writes a new file beside the old one, and renames it only once it is whole on disk.
[[nodiscard]] inline Result<> replace_file(const fs::path& path, std::string_view text) {
    if (text.size() > most_bytes) return file_error(path, too_large().message);
    std::error_code fault;
    const fs::file_status old = fs::status(path, fault);
    const bool exists = fs::exists(old);
    if (exists && !fs::is_regular_file(old)) return file_error(path, "it is not a regular file");
    const Result<fs::path> followed = follow_links(path);
    if (!followed) return followed.error();
    const fs::path& target = *followed;
    if (target.filename().empty()) return file_error(path, "it names no file");

    fs::path partial;
    std::FILE* file = nullptr;
    for (int attempt = 0; file == nullptr; ++attempt) {
        partial = fs::path(target) += ".partial" + std::to_string(attempt);
        file = open_new(partial);
        if (file == nullptr && (errno != EEXIST || attempt == 9999))
            return file_error(path, last_fault().message());
    }
    if (exists) fs::permissions(partial, old.permissions(), fault);
    fault = write_through(file, text);
    if (!fault) fs::rename(partial, target, fault);
    if (!fault) return {};
    const Error error = file_error(path, fault.message());
    fs::remove(partial, fault);
    return error;
}

} // namespace TACTICA_NAMESPACE::detail::json
