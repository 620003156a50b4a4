# frozen_string_literal: true

require_relative "../atomic_file"
require_relative "../cli"
require_relative "../text"
require_relative "prometheus/exposition"
require_relative "prometheus/metrics"

module Clverbs
  module CLI
    # A report of `doctor` or `bench`, as a file for node_exporter's textfile collector.
    #
    # The collector refuses a series that two files have, so each name starts with the command's. There is no label for
    # the host, since Prometheus adds `instance`.
    class Prometheus
      STATUSES = %w[ok skipped unknown warning failure].freeze
      PROBLEMS = %w[unknown warning failure].freeze
      private_constant :STATUSES, :PROBLEMS

      # `report` is what `--json` prints, with Symbols for keys.
      def self.write(path, report)
        text = new(report).to_s
        AtomicFile.write(path) { |file| file.write(text) }
      rescue SystemCallError => e
        raise Failure, "cannot write the metrics to #{Text.one_line(path)}: #{e.class.new.message}"
      end

      def initialize(report)
        command = report.fetch(:command).to_s
        @exposition = Exposition.new("clverbs_#{command}_")
        add(:last_run, Time.now.to_i)
        add(:info, 1, host: report[:host], version: report[:clverbs])
        command == "doctor" ? add_doctor(report) : add_bench(report)
      end

      def to_s = @exposition.to_s

      private

      def add_bench(report)
        add(:failures, report[:failures].size)
        each_device(report) { |device, labels| add_all(FIGURES, device[:figures], labels) }
      end

      def add_doctor(report)
        add(:healthy, report[:healthy])
        add_findings(report[:findings])
        each_device(report) do |device, labels|
          add_all(DEVICE_HEALTH, device[:health], labels)
          device.dig(:health, :throttle_reasons)&.uniq&.each { add(:throttled, 1, **labels, reason: _1) }
        end
        report[:ports]&.each { add_port(_1) }
      end

      # A message is no label: its figures would make a new series of each run.
      def add_findings(findings)
        statuses = findings.map { _1[:status].to_s }.tally
        STATUSES.each { |status| add(:findings, statuses.fetch(status, 0), status:) }
        problems = findings.select { PROBLEMS.include?(_1[:status].to_s) }
        problems.map { _1.slice(:status, :check, :kind, :subject) }
                .tally.each { |labels, count| add(:problems, count, **labels) }
      end

      # Its number tells a device from its twin, where they have no UUID.
      def each_device(report)
        report[:devices]&.each_with_index do |device, index|
          labels = { device: device[:place] || index, **device.slice(:name, :uuid, :pci_address) }
          add(:device_info, 1, **labels, **device.slice(:platform, :driver), firmware: device.dig(:health, :firmware))
          yield device, labels
        end
      end

      def add_port(port)
        labels = { device: port[:device], port: port[:number] }
        add(:port_info, 1, **labels, **port.slice(:link_layer, :firmware, :board_id, :pci_address))
        add(:port_active, port[:state]&.then { _1.to_s == "active" }, **labels)
        add(:port_rate, port[:rate], **labels)
        add_all(PORT_HEALTH, port[:health], labels)
        port.dig(:health, :errors)&.each { |counter, count| add(:port_errors, count, **labels, counter:) }
      end

      def add(key, value, **labels) = @exposition.add(METRICS.fetch(key), value, labels)

      def add_all(metrics, values, labels)
        metrics.each { |key, metric| @exposition.add(metric, values[key], labels) } if values
      end
    end
  end
end
