# frozen_string_literal: true

require "clverbs"
require_relative "command"
require_relative "perftest/figure_report"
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

      def check_count(words)
        raise UsageError, "perftest needs #{operands}" if words.empty? && !flags.version?

        super
      end

      def call(name = nil, host = nil)
        flags.version? ? out.puts("Version: #{library.protocol_version}") : benchmark(name, host)
        true
      end

      def benchmark(name, host)
        raise UsageError, CLI.unknown("test", name, TESTS) unless TESTS.include?(name)

        flags.check(name, host)
        settings = checking_usage { library::Settings.new(name.to_sym, **flags.settings) }
        err.puts("clverbs: --cpu_util has no effect without -D") if settings.cpu_util && !settings.duration
        run = Perftest::Run.new(settings, host)
        measure(run, host, reports(run))
      end

      def library
        RDMA.const_defined?(:Perftest, false) ? RDMA::Perftest : raise(Failure, RDMA.probe.problems.join(" "))
      end

      # Each is told `listening`, `connected`, `measured` for every result, and `finished`.
      def reports(run) = [printed_report(run), *flags.json_file&.then { Perftest::JSONFile.new(run, _1) }]

      def printed_report(run)
        return Perftest::FigureReport.new(run, out, flags.figure) if flags.figure

        (flags.json? ? Perftest::JSONReport : Perftest::TextReport).new(run, out, histogram: flags.histogram?)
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
