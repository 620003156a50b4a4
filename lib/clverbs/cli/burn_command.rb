# frozen_string_literal: true

require "clverbs"
require_relative "../identity"
require_relative "command"

module Clverbs
  module CLI
    # `clverbs burn`: loads all devices at once. It fails on a wrong value, a rate that sags, an error or a hang.
    class BurnCommand < Command
      # A week.
      LONGEST = 604_800
      # Seconds between the lines of progress that stay, which are all that a log gets.
      LOG_INTERVAL = 10

      private

      def define_options(parser)
        parser.on("-d", "--device DEVICE", "Only these: P:D, gpu, cpu or a part of a name")
        parser.on("--seconds SECONDS", Float, "Load them for this long (60)") { within(1e-3..LONGEST, _1) }
        parser.on("--memory PERCENT", "Test this much of each one's memory (90%)") { fraction(_1) }
        json_option(parser)
      end

      # Without its sign, 0.9 could be meant as 90%, and would test a hundredth of that.
      def fraction(text)
        percent = Float(text.delete_suffix("%"), exception: false).to_f
        return percent / 100 if text.end_with?("%") && percent.positive? && percent <= 100

        raise OptionParser::InvalidArgument, "#{text} (above 0% and at most 100%, with the % sign)"
      end

      def call
        burn = Burn.new(OpenCL.find_devices(options.fetch(:device, "")).values, **options.slice(:seconds, :memory))
        begin
          burn.run { |report| show_progress(report) }
        rescue SignalException, SystemExit
          show(burn.report)
          raise
        end
        burn.report.tap { |report| show(report) }.passed?
      end

      def show_progress(report)
        interval = (report.seconds / LOG_INTERVAL).ceil
        if interval != @logged_interval
          @logged_interval = interval
          err.progress
          err.puts(progress(report))
        end
        err.progress(progress(report))
      end

      def progress(report)
        return "Preparing the devices..." if report.seconds.zero?

        failed = report.results.count(&:error)
        "#{report.seconds.floor} of #{format("%g", options.fetch(:seconds, Burn::SECONDS))} s, " \
          "wrong values: #{report.wrong_count}#{", devices lost: #{failed}" if failed.positive?}"
      end

      def show(report)
        err.progress
        options[:json] ? out.json(report.to_h) : show_text(report)
        report.failures.each { |failure| err.puts("#{err.paint("Failed:", :red)} #{failure}") }
        leave_hung_driver(report) if report.results.any?(&:hung?)
      end

      def show_text(report)
        name_host
        report.results.each { |result| show_device(result) }
        out.puts("#{verdict(report)} after #{report.seconds.round(1)} s")
      end

      def verdict(report)
        return out.paint("Passed", :green) if report.passed?

        out.paint(report.interrupted? ? "Not a pass: cut short" : "Failed", :red)
      end

      def show_device(result)
        out.puts(out.paint(result.label, :bold))
        Burn::Result::PHASES.each do |phase, (what, unit)|
          rate = result.meters.fetch(phase).rate
          show_row(what.capitalize, rate ? "#{format("%.1f", rate)} #{unit}" : "not measured")
        end
        show_row("Memory tested", result.coverage)
        show_row("Wrong values", result.wrong_count)
        result.wrong_values.each { |value| out.puts("    #{value}") }
        result.notes.each { |note| out.puts("  #{out.paint("Note:", :yellow)} #{note}") }
      end

      def show_row(label, value) = out.puts("  #{label.ljust(18)}#{value}")

      # An orderly exit would wait for the thread that is stuck in the driver.
      def leave_hung_driver(report) = at_exit { exit!(report.interrupted? ? INTERRUPTED : FAILURE) }
    end
  end
end
