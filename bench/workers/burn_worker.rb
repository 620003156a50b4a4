# frozen_string_literal: true

require "clverbs"
require_relative "serving"

module Bench
  # The burn suite's rows, all from one burn.
  class BurnWorker
    include Serving

    SECONDS = 10
    # On a CPU the usual share would take longer to touch than to test.
    CPU_MEMORY = 0.1

    def serve = answer_requests(Clverbs::VERSION, OpenCL.device.name)
    def burn_arithmetic(_) = time_at(result.dig(:figures, :single_flops))
    def burn_write(_) = time_at(result.fetch(:write_bandwidth))
    def burn_check(_) = time_at(result.fetch(:check_bandwidth))

    private

    def time_at(billions_a_second) = 1 / (billions_a_second * 1e9)

    def result
      @result ||= begin
        memory = OpenCL.device.cpu? ? CPU_MEMORY : Clverbs::Burn::MEMORY
        report = Clverbs::Burn.run([OpenCL.device], seconds: SECONDS, memory:)
        report.passed? ? report.to_h.dig(:devices, 0) : abort(report.failures.join("\n"))
      end
    end
  end

  # The peaks that those rows are held to.
  class BurnPeakWorker < BurnWorker
    def burn_arithmetic(_) = time_at(peak.single_flops)
    def burn_write(_) = time_at(peak.memory_bandwidth)
    alias burn_check burn_write

    private

    def peak = @peak ||= Clverbs::Peak.new
  end
end

{ "burn" => Bench::BurnWorker, "peak" => Bench::BurnPeakWorker }.fetch(ARGV.first).new.serve
