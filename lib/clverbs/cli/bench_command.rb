# frozen_string_literal: true

require_relative "../identity"
require_relative "baseline"
require_relative "command"
require_relative "prometheus"

module Clverbs
  module CLI
    # `clverbs bench`: each device's peak figures. It fails if one cannot be measured, or is worse than its baseline.
    class BenchCommand < Command
      TOLERANCE = 10

      private

      def define_options(parser)
        parser.on("-d", "--device DEVICE", "Only these: P:D, gpu, cpu or a part of a name")
        parser.on("--seconds SECONDS", Float, "Time each figure for about this long (0.5)") { within(1e-3..600, _1) }
        parser.on("--baseline FILE", "Compare with what --json gave before")
        parser.on("--tolerance PERCENT", "How much worse a figure may be (#{TOLERANCE})") do |text|
          within(0..100, Float(text.delete_suffix("%"), exception: false), text)
        end
        parser.on("--prometheus FILE", "Also write the figures for node_exporter")
        json_option(parser)
      end

      def call
        raise UsageError, "--tolerance needs --baseline" if options[:tolerance] && !options[:baseline]

        baseline = read_baseline
        chosen = OpenCL.find_devices(options.fetch(:device, ""))
        name_host unless options[:json]
        devices = chosen.map { |place, device| measure(place, device) }
        failures = devices.flat_map { |device| device[:errors] } + compare(baseline, devices)
        publish(report(devices, failures))
        failures.empty?
      end

      def publish(report)
        out.json(report) if options[:json]
        report[:failures].each { |failure| err.puts("#{err.paint("Failed:", :red)} #{failure}") }
        Prometheus.write(options[:prometheus], report) if options[:prometheus]
      end

      def read_baseline
        options[:baseline] && Baseline.read(options[:baseline])
      rescue Baseline::Invalid => e
        raise Failure, e.message
      end

      def measure(place, device)
        identity = { place:, **Identity.of_device(device) }
        out.puts(out.paint(Identity.label(identity), :bold)) unless options[:json]
        identity.merge(measure_figures(device, Identity.label(identity.slice(:place, :name))))
      end

      def measure_figures(device, title)
        peak = Peak.new(device, **options.slice(:seconds))
        errors = []
        figures = Peak::FIGURES.to_h do |name, figure|
          value = with_progress("#{title}: #{figure.label.downcase}...") { peak.public_send(name) }
          show(figure, value) unless options[:json]
          [name, value]
        rescue OpenCL::Error => e
          errors << "#{title}: #{figure.label}: #{e.message}"
          [name, nil]
        end
        { figures:, errors: }
      end

      def with_progress(text)
        err.progress(text)
        yield
      ensure
        err.progress
      end

      def show(figure, value)
        out.puts("  #{figure.label.ljust(18)}#{value ? "#{format("%10.1f", value)} #{figure.unit}" : "      none"}")
      end

      def compare(baseline, devices)
        return [] unless baseline

        baseline.regressions(devices, options.fetch(:tolerance, TOLERANCE) / 100.0) +
          (options[:device] ? [] : baseline.absences(devices))
      end

      def report(devices, failures)
        units = Peak::FIGURES.transform_values(&:unit)
        Identity.of_report("bench").merge(units:, devices: devices.map { |device| device.except(:errors) }, failures:)
      end
    end
  end
end
