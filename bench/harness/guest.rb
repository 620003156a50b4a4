# frozen_string_literal: true

require "json"
require "rbconfig"
require_relative "worker"

module Bench
  # Runs suites in one boot of bin/rdma-vm. The guest's files are discarded, so its report comes back through stdout.
  module Guest
    LAUNCHER = File.expand_path("../../bin/rdma-vm", __dir__)
    RUNNER = File.expand_path("../run.rb", __dir__)

    # A Report that was made in the guest.
    GuestReport = Struct.new(:to_markdown, :figures) do
      def to_h = figures
    end

    def self.inside? = ENV.key?("RDMA_VM")

    def self.report(suites, only:, quick:)
      raise Worker::Failure, "clverbs finds no active RDMA device in the guest" if inside?

      suites.each(&:prepare)
      rows = suites.flat_map { |suite| suite.rows_named(only) }.map { |row| row.name.to_s }
      output = IO.popen([LAUNCHER, RbConfig.ruby, RUNNER, "--guest-report", *("--quick" if quick), *rows], &:read)
      raise Worker::Failure, "the benchmarks failed in the guest" unless Process.last_status.success?

      GuestReport.new(*JSON.parse(output))
    end

    def self.guest_report(report) = JSON.generate([report.to_markdown, report.to_h])
  end
end
