"""Stands in for ConanCenter's GLM, so that the test needs no network. It packs the headers in GLM_INCLUDE."""

import os

from conan import ConanFile
from conan.tools.files import copy


class Glm(ConanFile):
    name = "glm"
    version = "0.9.9.8"
    package_type = "header-library"

    def package(self):
        copy(self, "*", os.path.join(os.environ["GLM_INCLUDE"], "glm"), os.path.join(self.package_folder, "include/glm"))

    def package_info(self):
        self.cpp_info.bindirs = []
        self.cpp_info.libdirs = []
