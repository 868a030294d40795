"""Builds the library and the command with `make`, and packs them with the module."""
import os
import re
import subprocess
import sys
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py

BUILD = "build/python"
LIBRARY = "libgrundy.dylib" if sys.platform == "darwin" else "libgrundy.so"


class BuildWithMake(build_py):
    def run(self):
        super().run()
        targets = [f"{BUILD}/grundy", f"{BUILD}/{LIBRARY}"]
        flags = f"CFLAGS={os.environ.get('CFLAGS', '-O3')}"
        subprocess.check_call(
            ["make", "-s", f"-j{os.cpu_count() or 1}", f"BUILD={BUILD}", flags, *targets]
        )
        self.distribution.data_files.append(("bin", [targets[0]]))
        # An editable install imports the module from its source folder.
        folder = "src/python" if self.editable_mode else self.build_lib
        self.copy_file(targets[1], f"{folder}/grundy/libgrundy.so")
        self.copy_file(targets[0], f"{folder}/grundy/command")


class BinaryDistribution(Distribution):
    def has_ext_modules(self):
        return True

    def has_data(self):
        """An editable install asks by this name whether to install the data files."""
        return True


setup(
    version=re.search(r'GRUNDY_VERSION "(.*)"', Path("src/grundy.h").read_text())[1],
    package_dir={"": "src/python"},
    packages=["grundy"],
    package_data={"grundy": ["py.typed"]},
    include_package_data=False,
    data_files=[("bin", [])],  # the command joins it once it is built
    cmdclass={"build_py": BuildWithMake},
    distclass=BinaryDistribution,
)
