# frozen_string_literal: true

require_relative "../doctor"
require_relative "command"
require_relative "prometheus"

module Clverbs
  module CLI
    # `clverbs doctor`: each finding as it is made, and a verdict. It succeeds if none is a failure.
    class DoctorCommand < Command
      LABELS = { ok: ["ok", :green], skipped: ["none", :bold], unknown: ["?", :yellow], warning: ["warn", :yellow],
                 failure: ["FAIL", :red] }.freeze
      LABEL_WIDTH = 6
      LONGEST_TIMEOUT = 86_400

      private

      def define_options(parser)
        parser.on("--require WHAT", Array, "Fail without these: gpu, rdma, or such as gpu=8,rdma=8,rate=400") do |words|
          raise UsageError, "--require takes gpu, rdma or rate" if words.empty?

          options.fetch(:require, {}).merge(words.to_h { |word| requirement(word.to_s) }) { |_, *both| stricter(both) }
        end
        parser.on("--only PART", "Check only opencl, rdma or mpi") { |name| choice("part", name, Doctor::PARTS) }
        parser.on("--timeout SECONDS", Float, "Time for each check of a driver or device (#{Doctor::TIMEOUT})")
        parser.on("--prometheus FILE", "Also write the results for node_exporter")
        json_option(parser)
      end

      def requirement(word)
        name, number = word.split("=", 2).map(&:strip)
        value = number && (Integer(number, 10, exception: false) || Float(number, exception: false) || number)
        [choice("requirement", name.to_s, Doctor::REQUIREMENTS.keys), value || true]
      end

      # A number says more than a name alone. Of two, the later stands.
      def stricter(values) = values.grep_v(true).last || true

      def call
        settings = { timeout:, required:, only: options[:only] }
        name_host unless options[:json]
        report = Doctor.run(**settings) { show(_1) unless options[:json] }
        options[:json] ? out.json(report.to_h) : conclude(report)
        Prometheus.write(options[:prometheus], report.to_h) if options[:prometheus]
        report.healthy?
      end

      def timeout
        seconds = options.fetch(:timeout, Doctor::TIMEOUT)
        return seconds == seconds.to_i ? seconds.to_i : seconds if seconds.positive? && seconds <= LONGEST_TIMEOUT

        raise UsageError, "--timeout takes seconds above 0 and up to #{LONGEST_TIMEOUT}"
      end

      def required
        options.fetch(:require, {}).tap { |all| checking_usage { Doctor::Requirements.new(all, only: options[:only]) } }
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
