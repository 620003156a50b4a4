# frozen_string_literal: true

require "clverbs"
require_relative "command"
require_relative "perftest/flags"
require_relative "perftest/json_file"
require_relative "perftest/json_report"
require_relative "perftest/unsupported_flags"
require_relative "perftest/run"
require_relative "perftest/text_report"

module Clverbs
  module CLI
    # `clverbs perftest`: perftest's command line and output, around RDMA::Perftest.
    class PerftestCommand < Command
      # As in RDMA::Perftest, which a build without RDMA lacks.
      TESTS = %w[send write read atomic].product(%w[bw lat]).map { |parts| parts.join("_") }.freeze

      private

      def operands = "TEST [HOST]"
      def flags = @flags ||= Perftest::Flags.new

      def define_options(parser)
        parser.separator("TEST is one of #{TESTS.join(", ")}.")
        parser.separator("Without a HOST it is the server. Give both ends the same test and flags.")
        flags.define(parser)
      end

      def parse(arguments) = Perftest::UnsupportedFlags.enforce(parser) { super }

      def call(name, host = nil)
        raise UsageError, CLI.unknown("test", name, TESTS) unless TESTS.include?(name)

        flags.check(name, host)
        run = Perftest::Run.new(settle(name.to_sym), host)
        measure(run, host, reports(run))
        true
      end

      def settle(test)
        raise Failure, RDMA.probe.problems.join(" ") unless RDMA.const_defined?(:Perftest, false)

        checking_usage { RDMA::Perftest::Settings.new(test, **flags.settings) }
      end

      # Each is told `listening`, `connected`, `measured` for every result, and `finished`.
      def reports(run)
        kind = flags.json? ? Perftest::JSONReport : Perftest::TextReport
        [kind.new(run, out, histogram: flags.histogram?), *flags.json_file&.then { Perftest::JSONFile.new(run, _1) }]
      end

      def measure(run, host, reports)
        on_listen = ->(port) { announce(port, run, reports) if run.server? }
        on_connect = ->(setup) { reports.each { |report| report.connected(setup) } }
        outcome = RDMA::Perftest.run(run.settings.test, host, **flags.settings, on_listen:, on_connect:) do |result|
          reports.each { |report| report.measured(result) }
        end
        reports.each { |report| report.finished(outcome) }
      end

      # perftest's own words do not name the port, and --json leaves them out.
      def announce(port, run, reports)
        reports.each(&:listening)
        err.puts("Listening on port #{port}.") if flags.json? || port != run.settings.port
      end
    end
  end
end
