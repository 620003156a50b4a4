# frozen_string_literal: true

require_relative "lib/clverbs/version"

Gem::Specification.new do |spec|
  spec.name = "clverbs"
  spec.version = Clverbs::VERSION
  spec.authors = ["the clverbs authors"]
  spec.license = "MIT"
  spec.summary = "OpenCL and RDMA verbs for Ruby"
  spec.description = "Runs OpenCL kernels from plain Ruby values and moves data with RDMA verbs, on a safe Rust core."
  spec.metadata["rubygems_mfa_required"] = "true"

  spec.required_ruby_version = ">= 3.1"
  spec.requirements = ["Rust and libclang, to build", "An OpenCL loader and driver, to run kernels"]

  spec.files = Dir["{docs,examples,exe,ext,lib,man,sig,stand_in}/**/*", "Cargo.{toml,lock}",
                   "{CHANGELOG.md,LICENSE,README.md,.document}", base: __dir__]
               .select { |path| File.file?(File.join(__dir__, path)) }
               .grep_v(%r{\.so\z|/target/|/Makefile\z})
  # The reference comes from the stubs that `rake ri` writes, which have the methods with no `def` too.
  spec.extra_rdoc_files = Dir["man/ri/*.rb", base: __dir__]
  spec.rdoc_options = ["--exclude", "^(lib|ext)(/|$)"]
  spec.bindir = "exe"
  spec.executables = Dir["*", base: File.join(__dir__, "exe")]
  spec.extensions = ["ext/clverbs/extconf.rb"]
end
