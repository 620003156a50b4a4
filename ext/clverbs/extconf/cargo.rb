# frozen_string_literal: true

require "rbconfig"
require_relative "rdma_feature"
require_relative "toolchain"

module Extconf
  # The cargo command line that builds the extension for the running Ruby.
  class Cargo
    # Chooses the features, or exits, naming everything that is missing.
    def self.configure(arguments = [])
      rdma = RdmaFeature.new(arguments)
      problems = Toolchain.problems + rdma.problems
      abort ["clverbs cannot be built.", *problems].join("\n\n") if problems.any?

      warn rdma.notice if rdma.notice
      new(rdma: rdma.enabled?)
    end

    def initialize(rdma:)
      @rdma = rdma
    end

    def rdma? = @rdma

    # rb-sys would otherwise build for the first ruby on PATH.
    def env = { "RUBY" => RbConfig.ruby }

    # Every task uses the release profile, so that the slow build scripts run once for all of them.
    def command(subcommand, target_dir)
      ["cargo", subcommand, "--locked", "--release", "--manifest-path", File.join(ROOT, "Cargo.toml"),
       "--target-dir", target_dir, "--workspace", *(rdma? ? %w[--features clverbs/rdma] : %w[--exclude clverbs-rdma])]
    end

    def library(target_dir) = File.join(target_dir, "release", "libclverbs.so")
  end
end
