# frozen_string_literal: true

require "shellwords"
require_relative "rdma_feature"
require_relative "target_ruby"
require_relative "toolchain"

module Extconf
  # The cargo command line that builds the extension for one Ruby.
  Cargo = Struct.new(:rdma, :ruby, :profile, keyword_init: true) do
    # Chooses the features for the running Ruby, or exits, naming everything that is missing.
    def self.configure(arguments = [])
      rdma = RdmaFeature.new(arguments)
      problems = Toolchain.problems + rdma.problems
      abort ["clverbs cannot be built.", *problems].join("\n\n") if problems.any?

      warn rdma.notice if rdma.notice
      new(rdma: rdma.enabled?, ruby: TargetRuby.current, profile: "release")
    end

    def with(**changes) = self.class.new(**to_h, **changes)

    # Without RUBY, rb-sys would build for the first ruby on PATH.
    def env
      headers = ["-idirafter", File.join(ROOT, "ext/clverbs/include")].shelljoin
      { "RUBY" => ruby.path,
        "BINDGEN_EXTRA_CLANG_ARGS" => [*ENV.fetch("BINDGEN_EXTRA_CLANG_ARGS", nil), headers].join(" ") }
    end

    def command(subcommand, target_dir)
      ["cargo", subcommand, "--locked", "--profile", profile, "--manifest-path", File.join(ROOT, "Cargo.toml"),
       "--target-dir", target_dir, "--workspace", *(rdma ? %w[--features clverbs/rdma] : %w[--exclude clverbs-rdma])]
    end

    def library(target_dir) = File.join(target_dir, profile == "dev" ? "debug" : profile, "libclverbs.so")
  end
end
