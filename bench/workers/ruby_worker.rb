# frozen_string_literal: true

require_relative "drop_in_cases"
require_relative "footprint_cases"
require_relative "launch_cases"
require_relative "transfer_cases"

module Bench
  # The worker's end of the protocol in harness/worker.rb, for contestants written in Ruby. A request calls the public
  # method of the same name. A subclass gives `version`, `device`, and what each module of cases asks for.
  class RubyWorker
    include DropInCases
    include FootprintCases
    include LaunchCases
    include TransferCases

    def initialize(platform_name, device_index, kernel_folder)
      @platform_name = platform_name
      @device_index = Integer(device_index)
      @kernel_folder = kernel_folder
    end

    def serve
      $stdout.sync = true
      puts "ready\t#{version} on Ruby #{RUBY_VERSION}\t#{device.name}"
      $stdin.each_line do |request|
        name, amount = request.split
        puts public_send(name, Integer(amount))
      end
    end

    private

    def kernel_source(name) = File.read(File.join(@kernel_folder, "#{name}.cl"))

    def seconds
      start = Process.clock_gettime(Process::CLOCK_MONOTONIC)
      yield
      Process.clock_gettime(Process::CLOCK_MONOTONIC) - start
    end
  end
end
