#include "tests/neat/genomes.hpp"
#include "tests/support/helpers.hpp"
#include "tests/support/samples.hpp"

#include <tactica/adapters/json.hpp>

#include <csignal>
#include <filesystem>
#include <iterator>
#include <random>
#include <string>

#ifdef __linux__
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

using namespace neat_support;
using support::must;
using support::refused_with;

namespace {

namespace fs = std::filesystem;

/// An empty folder that goes with the test.
struct Folder {
    fs::path path = fs::temp_directory_path() / ("tactica-json-" + std::to_string(std::random_device()()));
    fs::path file = path / u8"r\u00fcn.json";

    Folder() { fs::create_directory(path); }
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder() { fs::remove_all(path); }

    [[nodiscard]] auto file_count() const {
        return std::distance(fs::directory_iterator(path), fs::directory_iterator());
    }
};

} // namespace

TEST_CASE_FIXTURE(Folder, "saving replaces a file and leaves nothing beside it") {
    REQUIRE(neat::save_json(file, must(neat::Population::create())));
    REQUIRE(neat::save_json(file, sample_genome()));
    CHECK(must(neat::load_json<neat::Genome>(file)) == sample_genome());
    CHECK(file_count() == 1);
}

TEST_CASE_FIXTURE(Folder, "a file that cannot be read or written is named with the cause") {
    CHECK(refused_with(neat::load_json<neat::Genome>(path / "absent.json"), "absent.json: No such file"));
    CHECK(!neat::load_json<neat::Genome>(path));
    CHECK(refused_with(neat::save_json(path / "absent" / "a.json", sample_genome()), "a.json: No such file"));
    CHECK(refused_with(neat::save_json(path, sample_genome()), "not a regular file"));
    CHECK(refused_with(neat::save_json("", sample_genome()), "names no file"));
    CHECK(
        refused_with(neat::save_json(file, neat::Settings{.initial_links = support::nan}), "initial_links"));
    CHECK(file_count() == 0);

    REQUIRE(neat::save_json(file, neat::Settings()));
    CHECK(refused_with(neat::load_json<neat::Genome>(file), "n.json: format must be"));
    fs::resize_file(file, (256 << 20) + 1);
    CHECK(refused_with(neat::load_json<neat::Settings>(file), "larger than the limit of 256 MiB"));
}

#ifdef __linux__
TEST_CASE_FIXTURE(Folder, "a full disk or a kill in mid-write leaves the old file whole") {
    REQUIRE(neat::save_json(file, sample_genome()));
    const neat::Population large = must(neat::Population::create());
    // A child process whose files cannot pass 2,000 bytes.
    const auto status_of_cramped_save = [&](void (*when_full)(int)) {
        const pid_t child = fork();
        if (child == 0) {
            std::signal(SIGXFSZ, when_full);
            const rlimit limit{2000, 2000};
            setrlimit(RLIMIT_FSIZE, &limit);
            _exit(std::string(neat::save_json(file, large).error().message).ends_with("File too large") ? 0
                                                                                                        : 1);
        }
        int status = -1;
        waitpid(child, &status, 0);
        return status;
    };
    CHECK(status_of_cramped_save(SIG_IGN) == 0);
    CHECK(must(neat::load_json<neat::Genome>(file)) == sample_genome());
    CHECK(file_count() == 1);

    const int status = status_of_cramped_save([](int) { std::raise(SIGKILL); });
    CHECK(WIFSIGNALED(status));
    CHECK(must(neat::load_json<neat::Genome>(file)) == sample_genome());
    REQUIRE(neat::save_json(file, large));
    CHECK(must(neat::load_json<neat::Population>(file)) == large);
}

TEST_CASE_FIXTURE(Folder, "saving keeps a file's permissions and the links to it") {
    REQUIRE(neat::save_json(file, neat::Settings()));
    const fs::perms is_private = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(file, is_private);
    fs::create_symlink(file, path / "latest.json");
    REQUIRE(neat::save_json(path / "latest.json", sample_genome()));
    CHECK(must(neat::load_json<neat::Genome>(file)) == sample_genome());
    CHECK(fs::status(file).permissions() == is_private);
}

TEST_CASE_FIXTURE(Folder, "saving through links to a file that is not there yet makes that file") {
    fs::create_directory(path / "runs");
    fs::create_symlink("runs/current.json", path / "latest.json");
    fs::create_symlink("7.json", path / "runs" / "current.json");
    REQUIRE(neat::save_json(path / "latest.json", sample_genome()));
    CHECK(fs::is_symlink(path / "latest.json"));
    CHECK(fs::is_symlink(path / "runs" / "current.json"));
    CHECK(must(neat::load_json<neat::Genome>(path / "runs" / "7.json")) == sample_genome());

    fs::create_symlink("absent/a.json", path / "broken.json");
    CHECK(refused_with(neat::save_json(path / "broken.json", sample_genome()), "No such file"));
    fs::create_symlink("loop.json", path / "loop.json");
    CHECK(refused_with(neat::save_json(path / "loop.json", sample_genome()), "form a loop"));
    CHECK(fs::is_symlink(path / "loop.json"));
}
#endif
