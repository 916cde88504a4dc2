#!/usr/bin/env bash
# Installs what is missing on Debian or Ubuntu, then runs the CMake workflow preset of the same name.
set -euo pipefail
cd "$(dirname "$0")/.."

usage() {
    cat <<'TEXT'
Usage: cmake/dev.sh COMMAND
  demo                 build and run the examples; prints where their replays are
  playground           build the live page build/playground/playground.html, and play it in Chromium
  test                 build and run the tests
  bench [PREFIX]       measure the figures whose id starts so, into build/figures.tsv
  docs                 build the API reference into build/docs; fails on an undocumented public name
  lint                 check format, static analysis and warnings
  sanitize             run the tests under the address, undefined-behaviour and thread sanitizers
  packages             build and run a game through Conan, vcpkg, pkg-config and Meson
  portability [REGEX]  compare the stored hashes on each platform whose name matches
TEXT
}

install_missing() {
    command -v apt-get >/dev/null || return 0
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing from apt: ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq &&
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" ||
        echo "Could not install them; CMake will fetch or skip what it can." >&2
}

# Debian and Ubuntu lack the newest CMake and GLM, so those two checks run where micromamba can supply them.
install_newest_tools() {
    [[ -x build/newest/bin/cmake ]] || ! command -v micromamba >/dev/null && return 0
    echo "Installing from conda-forge into build/newest: cmake 4, glm 1.0.3"
    micromamba create -q -y -p "$PWD/build/newest" -c conda-forge 'cmake=4' 'glm=1.0.3'
}

# They lack Jolt too, which flies shots in one check and one benchmark.
install_jolt() {
    [[ -d build/jolt/include/Jolt ]] || ! command -v micromamba >/dev/null && return 0
    echo "Installing from conda-forge into build/jolt: jolt-physics 5.5, entt 3.16"
    micromamba create -q -y -p "$PWD/build/jolt" -c conda-forge 'jolt-physics=5.5' 'entt=3.16' ||
        echo "Could not install them; what needs them is skipped." >&2
}

# And they lack Conan 2 and vcpkg.
install_package_managers() {
    [[ -x build/package-managers/bin/conan && -x build/package-managers/bin/vcpkg ]] && return 0
    if ! command -v micromamba >/dev/null; then
        echo "Conan and vcpkg come from conda-forge, through micromamba. It was not found, so they are skipped." >&2
        return 0
    fi
    echo "Installing from conda-forge into build/package-managers: conan 2, vcpkg"
    micromamba create -q -y -p "$PWD/build/package-managers" -c conda-forge 'conan=2' vcpkg
}

# Whether the pattern of `portability` matches any of these platforms.
picks() {
    local platform
    for platform in "$@"; do [[ $platform =~ $TACTICA_PLATFORMS ]] && return 0; done
    return 1
}

base=(g++ make cmake git libglm-dev)
adapters=(nlohmann-json3-dev librecast-dev libopenmpi-dev openmpi-bin)
peers=(libbenchmark-dev libnanoflann-dev libboost-dev)
presets=("${1:-}")
case "${1:-}" in
demo) install_missing "${base[@]}" nlohmann-json3-dev libbullet-dev ;;
playground)
    install_missing make cmake libglm-dev emscripten nodejs chromium
    cd examples/playground # It is a project of its own, with its own presets.
    ;;
test) install_missing "${base[@]}" "${adapters[@]}" doctest-dev libbullet-dev ;;
bench)
    install_missing "${base[@]}" "${peers[@]}" nlohmann-json3-dev librecast-dev libbullet-dev
    export TACTICA_BENCH=${2:-}
    if [[ intercept.engine_miss == "$TACTICA_BENCH"* ]]; then install_jolt; fi
    ;;
docs)
    install_missing doxygen python3
    exec python3 cmake/reference/build.py build/docs
    ;;
lint)
    install_missing "${base[@]}" "${adapters[@]}" "${peers[@]}" doctest-dev libbullet-dev \
        clang-format-19 node-typescript shellcheck
    # Version 22 does not analyse system headers, so it takes under half the time. Not every system has it.
    install_missing clang-tidy-22
    command -v clang-tidy-22 >/dev/null || install_missing clang-tidy-19
    ;;
sanitize)
    install_missing "${base[@]}" "${adapters[@]}" doctest-dev clang-19 libclang-rt-19-dev libomp-19-dev llvm-19
    presets=(sanitize sanitize-threads)
    ;;
packages)
    install_missing "${base[@]}" meson ninja-build pkgconf
    install_package_managers
    ;;
portability)
    export TACTICA_PLATFORMS=${2:-.}
    packages=("${base[@]}" clang-19)
    picks gcc_O3 clang_O3 && packages+=(qemu-user)
    picks x86_32 && packages+=(g++-i686-linux-gnu qemu-user)
    picks compiled_hook && packages+=(doctest-dev nlohmann-json3-dev)
    picks neon && packages+=(g++-aarch64-linux-gnu qemu-user)
    picks windows windows_headers && packages+=(g++-mingw-w64-x86-64-posix wine wine64 doctest-dev nlohmann-json3-dev)
    picks clang_libcxx && packages+=(libc++-19-dev libc++abi-19-dev doctest-dev nlohmann-json3-dev)
    picks wasm_scalar wasm_simd && packages+=(emscripten)
    picks {glm,newest}_{aligned,strict} && packages+=("${adapters[@]}" libomp-19-dev libx11-dev)
    install_missing "${packages[@]}"
    picks newest_aligned newest_strict && install_newest_tools
    picks jolt && install_jolt
    ;;
-h | --help) usage && exit 0 ;;
*) usage >&2 && exit 2 ;;
esac

if [[ -z ${TACTICA_DATA:-} && -d ../shared/data ]]; then
    TACTICA_DATA=$(cd ../shared/data && pwd)
    export TACTICA_DATA
fi
cores=$(getconf _NPROCESSORS_ONLN)
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$cores} CTEST_PARALLEL_LEVEL=${CTEST_PARALLEL_LEVEL:-$cores}
for preset in "${presets[@]}"; do cmake --workflow --preset "$preset"; done
