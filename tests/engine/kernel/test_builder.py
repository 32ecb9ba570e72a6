"""The kernel's build."""

import sysconfig

import pytest
from setuptools import Distribution, Extension

from velha_engine.kernel.native.builder import BuildKernel


@pytest.mark.parametrize("editable", [False, True])
def test_a_build_that_fails_leaves_no_earlier_one(tmp_path, monkeypatch, editable):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "broken.c").write_text("#error broken")
    name = "_kernel" + sysconfig.get_config_var("EXT_SUFFIX")
    for folder in ["lib/package", *["package"] * editable]:
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / name).write_text("an earlier build")
    kernel = Extension("package._kernel", ["broken.c"], optional=True)
    build = BuildKernel(Distribution({"ext_modules": [kernel]}))
    build.build_lib, build.inplace = "lib", editable
    build.ensure_finalized()
    build.run()
    assert not list(tmp_path.rglob(name))
