# frozen_string_literal: true

require_relative "drop_in_cases"
require_relative "footprint_cases"
require_relative "launch_cases"
require_relative "transfer_cases"
require_relative "serving"

module Bench
  # An OpenCL implementation that is written in Ruby. A subclass gives `version`, `device`, and
  # what each module of cases asks for.
  class RubyWorker
    include Serving
    include DropInCases
    include FootprintCases
    include LaunchCases
    include TransferCases

    def initialize(platform_name, device_index, kernel_folder)
      @platform_name = platform_name
      @device_index = Integer(device_index)
      @kernel_folder = kernel_folder
    end

    def serve = answer_requests(version, device.name)

    private

    def kernel_source(name) = File.read(File.join(@kernel_folder, "#{name}.cl"))

    # Memory outlives a sample, because its first use pays for page faults.
    def kept(*key)
      (@kept ||= {})[key] ||= yield
    end
  end
end
