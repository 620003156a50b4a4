# frozen_string_literal: true

require_relative "command"

module Extconf
  # Whether to build RDMA in: as the user says, or else if it can be built.
  class RdmaFeature
    # ibverbs-sys builds rdma-core with cmake, only to generate its headers.
    PROGRAMS = %w[cmake python3 pkg-config].freeze
    LIBRARIES = %w[libibverbs libnl-3.0 libnl-route-3.0].freeze
    FLAGS = { "--enable-rdma" => "1", "--disable-rdma" => "0" }.freeze

    FIX = "Run `apt install cmake python3 pkg-config libibverbs-dev libnl-route-3-dev` or " \
          "`dnf install cmake python3 pkgconf rdma-core-devel libnl3-devel`, then build again."

    def initialize(arguments)
      @choice = FLAGS.values_at(*arguments).compact.last || ENV.fetch("CLVERBS_RDMA", "")
    end

    def enabled? = @choice != "0" && !obstacle

    # What must stop the build.
    def problems
      return ["CLVERBS_RDMA is #{@choice.inspect}. Set it to 0 or 1, or unset it."] unless @choice in "" | "0" | "1"

      @choice == "1" && obstacle ? ["RDMA was asked for, but #{obstacle}"] : []
    end

    # What to tell a user who gets less than the whole gem without having asked for that.
    def notice
      "Building with OpenCL alone, without RDMA, because #{obstacle}" if @choice.empty? && obstacle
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
