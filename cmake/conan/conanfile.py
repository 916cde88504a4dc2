"""The Conan 2 recipe. From the repository's root: conan create cmake/conan"""

import re
from pathlib import Path

from conan import ConanFile
from conan.tools.build import check_min_cppstd
from conan.tools.cmake import CMake, cmake_layout
from conan.tools.files import copy


class Tactica(ConanFile):
    name = "tactica"
    description = "Game AI for C++ engines"
    license = "MIT"
    package_type = "header-library"
    settings = "os", "arch", "compiler", "build_type"
    generators = "CMakeDeps", "CMakeToolchain"
    no_copy_source = True

    def _repository(self):
        return Path(self.recipe_folder).resolve().parents[1]

    def set_version(self):
        config = (self._repository() / "include/tactica/core/config.hpp").read_text(encoding="utf-8")
        self.version = ".".join(re.findall(r"define TACTICA_VERSION_\w+ (\d+)", config))

    def export_sources(self):
        for file in ("CMakeLists.txt", "LICENSE", "README.md"):
            copy(self, file, self._repository(), self.export_sources_folder, excludes="*/*")
        for folder in ("cmake", "docs", "include"):
            copy(self, "*", self._repository() / folder, Path(self.export_sources_folder, folder))

    def requirements(self):
        self.requires("glm/[>=0.9.9.8 <2]", transitive_headers=True)

    def validate(self):
        if self.settings.get_safe("compiler.cppstd"):
            check_min_cppstd(self, 20)

    def layout(self):
        cmake_layout(self)

    def package_id(self):
        self.info.clear()

    def build(self):
        CMake(self).configure()

    def package(self):
        CMake(self).install()
        copy(self, "LICENSE", self.source_folder, Path(self.package_folder, "licenses"))

    def _lockstep_flags(self):
        """For the consumer's compiler, since one package serves them all."""
        if self.settings.compiler == "msvc":
            return ["/fp:precise"]
        if self.settings.compiler == "clang" and self.settings.get_safe("compiler.runtime"):
            return ["-Xclang", "-ffp-contract=off"]  # which both clang-cl and clang++ take
        listed = Path(self.package_folder, "share/pkgconfig/tactica-lockstep.pc").read_text(encoding="utf-8")
        flags = re.findall(r" (-f\S+)", listed)
        return flags + ["-msse2", "-mfpmath=sse"] if self.settings.arch == "x86" else flags

    def package_info(self):
        # CMake gets Tactica's own package config, which also has the compiled targets. The components are for
        # the other generators.
        self.cpp_info.set_property("cmake_find_mode", "none")
        self.cpp_info.set_property("pkg_config_name", "tactica")
        headers, lockstep = self.cpp_info.components["tactica"], self.cpp_info.components["lockstep"]
        for component in (headers, lockstep):
            component.bindirs = []
            component.libdirs = []
        headers.set_property("pkg_config_name", "tactica")
        headers.builddirs = ["share/cmake/tactica"]
        headers.requires = ["glm::glm"]
        lockstep.set_property("pkg_config_name", "tactica-lockstep")
        lockstep.requires = ["tactica"]
        lockstep.defines = ["TACTICA_LOCKSTEP"]
        lockstep.cxxflags = self._lockstep_flags()
