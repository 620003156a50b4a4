# frozen_string_literal: true

require_relative "../../../lib/clverbs/environment"
require_relative "command"

module Extconf
  # Whether to build RDMA in: as the user says, or else if it can be built.
  class RdmaFeature
    # ibverbs-sys builds rdma-core with cmake, only to generate its headers.
    PROGRAMS = %w[cmake python3 pkg-config].freeze
    LIBRARIES = %w[libibverbs libnl-3.0 libnl-route-3.0].freeze
    FLAGS = { "--enable-rdma" => true, "--disable-rdma" => false }.freeze

    FIX = "Run `apt install cmake python3 pkg-config libibverbs-dev libnl-route-3-dev` or " \
          "`dnf install cmake python3 pkgconf rdma-core-devel libnl3-devel`, then build again."

    def initialize(arguments)
      @wanted = FLAGS.values_at(*arguments).compact.fetch(-1) { Clverbs::Environment.switch("CLVERBS_RDMA") }
    rescue ArgumentError => e
      @mistake = e.message
    end

    def enabled? = @wanted != false && !obstacle

    # What must stop the build.
    def problems
      return [@mistake] if @mistake

      @wanted && obstacle ? ["RDMA was asked for, but #{obstacle}"] : []
    end

    # What to tell a user who gets less than the whole gem without having asked for that.
    def notice
      "Building with OpenCL alone, without RDMA, because #{obstacle}" if @wanted.nil? && obstacle
    end

    private

    # Why RDMA cannot be built, with the fix, or nil.
    def obstacle
      return "these are missing: #{missing.join(", ")}. #{FIX}" if missing.any?

      "rdma-core does not build in a path with a space (#{ROOT}). Use another folder." if ROOT.match?(/\s/)
    end

    def missing
      @missing ||= PROGRAMS.reject { |name| Extconf.output_of(name, "--version") } +
                   LIBRARIES.reject { |name| Extconf.output_of("pkg-config", "--exists", name) }
    end
  end
end
