# frozen_string_literal: true

require_relative "criteria"

module Clverbs
  module CLI
    module Compare
      # Counts each node's devices and active ports, in reports of one kind.
      class Inventory
        def initialize(reports, findings)
          @findings = findings
          @counts = reports.to_h { |report| [report, report.devices.map(&:model).tally] }
        end

        def check
          check_devices
          check_ports
        end

        private

        # A node without a model has lost it if its other models are all found beside that one. If they are not, it is
        # another type of node. One with no device at all is taken for the commonest type.
        def check_devices
          types = @counts.keys.group_by { @counts[_1].keys }
          commonest = types.keys.reject(&:empty?).max_by { types[_1].size }
          types.keys.flatten.uniq.each do |model|
            holders = types.keys.select { _1.include?(model) }
            alike = types.select do |models, _|
              models.empty? ? commonest.include?(model) : holders.any? { |held| (models - held).empty? }
            end
            judge_count(model, alike.values.flatten)
          end
        end

        def judge_count(model, reports)
          judge(:devices, "#{model.name}: a different number of devices", reports) { @counts[_1].fetch(model, 0) }
        end

        def check_ports
          @counts.keys.group_by { commonest_model(_1) }.each_value do |alike|
            judge(:active_ports, "A different number of active ports", alike, &:active_ports)
          end
        end

        def commonest_model(report) = @counts[report].max_by { |model, count| [count, model.name] }&.first

        def judge(kind, message, reports, &)
          counts = reports.map(&)
          usual = Criteria::Setting.new.norm(counts).usual
          reports.zip(counts) do |report, value|
            next if value == usual

            @findings.add(kind, message, report, value:, usual:, detail: "#{value}, where others have #{usual}")
          end
        end
      end
    end
  end
end
