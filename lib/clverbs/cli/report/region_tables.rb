# frozen_string_literal: true

module Clverbs
  module CLI
    module Report
      # The tables about the regions on the host.
      module RegionTables
        private

        def flat = table(summed("Flat profile"), @report[:flat]) { |row| visits(row).merge("Region" => name(row)) }

        def tree
          table(summed("Call tree"), heaviest(@report[:tree])) do |row|
            visits(row).merge("Path" => "#{"  " * (row[:path].size - 1)}#{name(row)}")
          end
        end

        def summed(title) = summed_threads > 1 ? "#{title}, summed over threads" : title
        def summed_threads = @report[:tree].select { _1[:path].one? }.sum { _1[:threads] }

        # A path is no lighter than one below it, so these come first and make a tree.
        def heaviest(rows)
          kept = rows.each_index.min_by([rows.size, @most_rows].min) { |index| [-rows[index][:inclusive], index] }.sort
          rows.values_at(*kept, *(rows.each_index.to_a - kept))
        end

        def visits(row)
          @region_columns ||= { threads: @report[:flat].any? { _1[:threads] > 1 },
                                device: @report[:flat].any? { _1[:device].positive? } }
          counters = row[:counters].transform_keys { |name| "#{name} (#{@report.dig(:counter_units, name)})" }
          { "Threads" => (row[:threads] if @region_columns[:threads]), "Visits" => row[:visits],
            "Inclusive" => time(row[:inclusive]), "Exclusive" => time(row[:exclusive]),
            "Device" => (duration(row[:device]) if @region_columns[:device]), "Bytes" => size(row[:bytes]),
            **counters }.compact
        end
      end
    end
  end
end
