# frozen_string_literal: true

require "clverbs"
require_relative "command"

module Clverbs
  module CLI
    # `clverbs rdma`: the probe's report. It succeeds if a device that it shows can be used.
    class RDMACommand < Command
      VALUE_COLUMN = 36

      private

      def operands = "[DEVICE]"
      def define_options(parser) = json_option(parser)

      def call(name = nil)
        probe = RDMA::Probe.run(name)
        reject(name) if name && probe.devices.empty? && probe.problems.empty?
        options[:json] ? out.json({ **Identity.of_report("rdma"), **probe.to_h }) : show(probe)
        probe.available?
      end

      def reject(name)
        probe = RDMA.probe
        raise Failure, CLI.unknown("device", name, probe.devices.map(&:name) | probe.problems.filter_map(&:device))
      end

      def show(probe)
        paragraphs = probe.to_h[:devices].map { device_lines(_1) } + probe.problems.map { problem_lines(_1) }
        name_host
        out.puts(paragraphs.map { |lines| lines.join("\n") }.join("\n\n"))
      end

      def device_lines(device)
        [out.paint(device[:name], :bold), *attribute_lines(RDMA::Device, device.except(:name), 1),
         *device[:ports].flat_map { |port| port_lines(port) }]
      end

      def port_lines(port)
        ["  #{out.paint("port #{port[:number]}", port[:state] == "active" ? :green : :red)}",
         *attribute_lines(RDMA::Port, port.except(:number), 2),
         *port[:gids].map { |gid| line("gid #{gid[:index]}", gid.except(:index).values.compact.join(" "), 2) },
         *%i[counters hw_counters].flat_map { |group| counter_lines(group, port[group]) }]
      end

      def attribute_lines(owner, values, depth)
        owner.attributes.filter_map do |row|
          line(row.name, row.type.show(values[row.name]), depth) if values.key?(row.name)
        end
      end

      def counter_lines(group, counters)
        counters.empty? ? [] : ["    #{group}", *counters.map { |name, count| line(name, count, 3) }]
      end

      def problem_lines(problem) = ["#{out.paint("Problem:", :red)} #{problem.message}.", "Fix: #{problem.fix}"]
      def line(label, value, depth) = "#{"#{"  " * depth}#{label}:".ljust(VALUE_COLUMN - 1)} #{value}"
    end
  end
end
