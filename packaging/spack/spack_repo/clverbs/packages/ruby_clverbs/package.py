import json
import os

from spack_repo.builtin.build_systems.ruby import RubyPackage

from spack.package import *


class RubyClverbs(RubyPackage):
    """Runs OpenCL kernels from plain Ruby values and moves data with RDMA verbs, on a safe Rust
    core. The clverbs command describes, checks and measures a node."""

    # There is nowhere to download it from, so Spack takes it from the current folder or a mirror.
    url = f"file://{os.getcwd()}/clverbs-0.2.0-vendored.gem"
    manual_download = True

    license("MIT")

    # Each site makes this file: add the sha256 of yours, or install with --no-checksum.
    version("0.2.0", expand=False)

    depends_on("ruby@3.1:", type=("build", "run"))
    depends_on("rdma-core")

    with default_args(type="build"):
        depends_on("c")
        depends_on("cmake")
        depends_on("gmake")
        depends_on("libnl")
        depends_on("llvm+clang")
        depends_on("pkgconfig")
        depends_on("python@3:")
        depends_on("rust@1.85:")

    requires("platform=linux")

    sanity_check_is_file = ["bin/clverbs", "share/man/man1/clverbs.1"]

    def url_for_version(self, version):
        return f"file://{os.getcwd()}/clverbs-{version}-vendored.gem"

    @property
    def download_instr(self):
        return (
            "Run `rake vendored` in a checkout of clverbs, on a machine with a network. "
            "Then run Spack in the folder that holds the file from pkg/."
        )

    def setup_build_environment(self, env):
        env.set("LIBCLANG_PATH", self.spec["llvm"].prefix.lib)

    def install(self, spec, prefix):
        options = ["--norc", "--local", "--install-dir", prefix, "--bindir", prefix.bin]
        with set_env(CARGO_BUILD_JOBS=str(make_jobs)):
            gem("install", *options, self.stage.archive_file, "--", "--enable-rdma")

        page = join_path(prefix.gems, f"clverbs-{self.version}", "man", "clverbs.1")
        mkdirp(prefix.share.man.man1)
        install(page, prefix.share.man.man1)
        # RubyGems keeps a copy of the gem, with all its crates.
        rmtree(prefix.cache)

    @run_after("install")
    def test_rdma_is_built_in(self):
        """check that the extension loads and has RDMA"""
        clverbs = Executable(self.prefix.bin.clverbs)
        # With no adapter this exits with 1, so its report decides.
        report = json.loads(clverbs("rdma", "--json", output=str, fail_on_error=False))
        if any(problem["kind"] == "not_built" for problem in report["problems"]):
            raise InstallError("clverbs was built without RDMA")
