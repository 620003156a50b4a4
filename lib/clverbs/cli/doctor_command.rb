# frozen_string_literal: true

require_relative "../doctor"
require_relative "command"

module Clverbs
  module CLI
    # `clverbs doctor`: each finding as it is made, and a verdict. It succeeds if none is a failure.
    class DoctorCommand < Command
      LABELS = { ok: ["ok", :green], skipped: ["none", :bold], warning: ["warn", :yellow],
                 failure: ["FAIL", :red] }.freeze
      LABEL_WIDTH = 6
      LONGEST_TIMEOUT = 86_400

      private

      def define_options(parser)
        parser.on("--require PART", Array, "Fail without a usable rdma or gpu; may be repeated") do |names|
          raise UsageError, "--require takes rdma or gpu" if names.empty?

          [*options[:require], *names.map { |name| choice("requirement", name.to_s, Doctor::REQUIREMENTS.keys) }]
        end
        parser.on("--only PART", "Check only opencl or rdma") { |name| choice("part", name, Doctor::PARTS) }
        parser.on("--timeout SECONDS", Float, "Time for each check of a driver or device (#{Doctor::TIMEOUT})")
        json_option(parser)
      end

      def call
        report = Doctor.run(timeout:, required:, only: options[:only]) { show(_1) unless options[:json] }
        options[:json] ? out.json(report.to_h) : conclude(report)
        report.healthy?
      end

      def timeout
        seconds = options.fetch(:timeout, Doctor::TIMEOUT)
        return seconds == seconds.to_i ? seconds.to_i : seconds if seconds.positive? && seconds <= LONGEST_TIMEOUT

        raise UsageError, "--timeout takes seconds above 0 and up to #{LONGEST_TIMEOUT}"
      end

      def required
        only = options[:only]
        options.fetch(:require, []).each do |name|
          raise UsageError, "--only #{only} leaves out --require #{name}" if only && only != Doctor::REQUIREMENTS[name]
        end
      end

      def show(finding)
        label, style = LABELS.fetch(finding.status)
        notes = [*finding.detail&.lines(chomp: true)&.map { "| #{_1}" }, *("Fix: #{finding.fix}" if finding.fix)]
        out.puts("#{out.paint(label.ljust(LABEL_WIDTH), style)}#{finding.subject}: #{finding.message}",
                 *(notes.map { |note| (" " * LABEL_WIDTH) + note } unless finding.skipped?))
      end

      def conclude(report) = out.puts("", out.paint("This node is #{report}.", report.healthy? ? :green : :red))
    end
  end
end
