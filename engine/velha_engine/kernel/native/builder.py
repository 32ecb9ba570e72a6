"""How `pip install` compiles the kernel. Only setuptools loads this."""

from pathlib import Path

from setuptools.command.build_ext import build_ext


class BuildKernel(build_ext):
    """A build may fail without failing the install, so an earlier one must not stand in for it."""

    def run(self) -> None:
        self.force = True
        for extension in self.extensions:
            built = Path(self.get_ext_fullpath(extension.name))  # beside the source, if editable
            for old in built, Path(self.build_lib, *extension.name.split(".")[:-1], built.name):
                old.unlink(missing_ok=True)
        super().run()
