# frozen_string_literal: true

require_relative "quantity"

module Clverbs
  module CLI
    module Compare
      # Holds each device and port against the others of its model, in reports of one kind.
      class Outliers
        def initialize(reports, findings, tolerance)
          @reports = reports
          @findings = findings
          @tolerance = tolerance
        end

        def check
          @reports.flat_map(&:parts).group_by(&:model).each do |model, parts|
            report = parts.first.report
            next compare(parts) unless parts.all? { _1.report.equal?(report) }

            @findings.note(:uncompared, "#{model.name}: no other #{report.command} report has this model", report)
          end
        end

        private

        def compare(parts)
          unknowns = Hash.new { |labels, part| labels[part] = [] }.compare_by_identity
          parts.map(&:quantities).max_by(&:size).each do |quantity|
            known, unknown = split(parts, quantity.key)
            oddly_unknown(known, unknown).each { unknowns[_1] << quantity.label }
            quantity.equal?(Quantity::ERRORS) ? compare_counters(known) : compare_quantity(quantity, known)
          end
          unknowns.each { |part, labels| add_unknown(part, labels) }
        end

        # A port that is down has no rate at all, so it is in neither.
        def split(parts, key)
          known, others = parts.partition { !_1.readings[key].nil? }
          [known, others.select { _1.readings.key?(key) }]
        end

        # By slot, since every node may have a part that tells less than its like, such as a virtual function.
        def oddly_unknown(known, unknown)
          return [] if unknown.empty?

          knowns, unknowns = [known, unknown].map { |parts| parts.map(&:slot).tally }
          unknown.select { |part| knowns.fetch(part.slot, 0) * 3 >= unknowns[part.slot] }
        end

        def compare_quantity(quantity, parts)
          groups = quantity.scope == :slot ? parts.group_by(&:slot).values : [parts]
          groups.each { |group| judge(quantity, group, group.map { _1.readings[quantity.key] }) }
        end

        def compare_counters(ports)
          counts = ports.map { _1.readings[:errors] }
          counts.map(&:keys).uniq.flatten.uniq.each do |name|
            judge(Quantity.port_counter(name), ports, counts.map { _1[name] })
          end
        end

        def judge(quantity, parts, values)
          known = values.compact
          return if known.size < 2

          norm = quantity.criterion.norm(known, @tolerance)
          values.each_with_index do |value, index|
            next if value.nil?

            case value
            when norm.exceptional then note_exception(quantity, parts[index], value, norm.usual)
            when norm.acceptable then next
            else add_outlier(quantity, parts[index], value, norm.usual)
            end
          end
        end

        def add_outlier(quantity, part, value, usual)
          fields = difference(quantity, part, value, usual)
          @findings.add(quantity.key, "#{part.model.name}: #{quantity.complaint(value)}", part.report, **fields)
        end

        def note_exception(quantity, part, value, usual)
          message = "#{part.model.name}: #{quantity.label} is so much higher here that all others may be slow"
          @findings.note(:faster, message, part.report, **difference(quantity, part, value, usual))
        end

        def add_unknown(part, labels)
          message = "#{part.model.name}: unknown, though known on others"
          @findings.add(:unknown, message, part.report, **part.identity, detail: labels.join(", "))
        end

        def difference(quantity, part, value, usual)
          fields = { value:, usual:, detail: "#{quantity.show(value)}, where others have #{quantity.show(usual)}" }
          quantity.scope == :node ? fields : fields.merge(part.identity)
        end
      end
    end
  end
end
