# frozen_string_literal: true

require "clverbs"

module Bench
  # Runs the stock clpeak, and reads its report. See harness/worker.rb for the protocol.
  class ClpeakWorker
    # For each row, the test to run and the lines that compete.
    TESTS = {
      "memory_bandwidth" => ["--global-bandwidth", /float\d*/], "single_flops" => ["--compute-sp", /float\d*/],
      "double_flops" => ["--compute-dp", /double\d*/],
      "launch_latency" => ["--kernel-latency", /Kernel launch latency/],
      "peak_upload" => ["--transfer-bandwidth", /enqueue(?:Write|Unmap).*?/],
      "peak_download" => ["--transfer-bandwidth", /enqueue(?:Read|Map).*?/]
    }.freeze

    def initialize(_platform_name, device_index, _kernel_folder)
      @place = ["-p", OpenCL.platforms.index(OpenCL.device.platform).to_s, "-d", device_index]
    end

    def serve
      $stdout.sync = true
      puts "ready\t#{IO.popen(%w[clpeak --version], &:read)[/\d\S*/]}\t#{OpenCL.device.name}"
      $stdin.each_line { |request| puts reply(request.split.first) }
    rescue Errno::ENOENT => e
      puts "absent\t#{e.message}"
    end

    private

    def reply(row)
      test, label = TESTS.fetch(row)
      best = report(test).scan(/^ *#{label} *: *([\d.]+)/).flatten.map(&:to_f).max or return "absent"
      row == "launch_latency" ? best / 1e6 : 1 / (best * 1e9)
    end

    # One run of the transfers serves both directions.
    def report(test) = test == "--transfer-bandwidth" ? @transfers ||= run(test) : run(test)
    def run(test) = IO.popen(["clpeak", *@place, test], &:read)
  end
end

Bench::ClpeakWorker.new(*ARGV).serve
