# frozen_string_literal: true

require "clverbs"
require "rbconfig"
require "tmpdir"
require_relative "../../test/cli/fleet"
require_relative "serving"

module Bench
  # The compare suite. One node of its cluster has a narrow link, which each run must find.
  class CompareWorker
    include Serving

    COMMAND = [RbConfig.ruby, File.expand_path("../../exe/clverbs", __dir__), "compare"].freeze

    def initialize(folder)
      @folder = folder
    end

    def serve = answer_requests(Clverbs::VERSION, OpenCL.device.name)

    # Bundler, which arrives through RUBYOPT, is no part of the installed command's time.
    def compare_nodes(size)
      save_fleet(size) if Dir.empty?(@folder)
      output = nil
      elapsed = seconds { output = IO.popen({ "RUBYOPT" => nil }, [*COMMAND, @folder], &:read) }
      output.end_with?("on 1 node: #{Fleet.host(0)}\n") ? elapsed : abort("compare gave a wrong verdict:\n#{output}")
    end

    private

    def save_fleet(size)
      fleet = Fleet.new(size, gpus: 8, ports: 8)
      fleet[0].dig(:doctor, :devices, 0, :health)[:pcie_width] = 8
      fleet.save(@folder)
    end
  end
end

Dir.mktmpdir("compare") { Bench::CompareWorker.new(_1).serve }
