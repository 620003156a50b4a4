# frozen_string_literal: true

module Clverbs
  module CLI
    module Report
      # The tables about the script's own lines and threads.
      module CodeTables
        STATES = { running: "Ruby", gc: "GC", blocked: "Blocked", gvl_wait: "GVL wait",
                   device_wait: "Device wait" }.freeze

        private

        def lines
          rows = @report[:lines].select { |row| row[:cost].positive? }
          times = used({ **STATES.except(:device_wait), device: "Device" }, rows)
          table("Costliest lines", rows, most: @most_lines) do |row|
            { "Cost" => time(row[:cost]), "%" => percent(row[:share]), **cells(times, row),
              "Line" => Text.one_line("#{place(row)}  #{row[:text]}  [#{row[:mostly]}]") }
          end
        end

        def threads
          rows = @report[:threads]
          times = used(STATES, rows)
          return if times.empty?

          table("Threads", rows) do |row|
            { "Count" => row[:count], **cells(times, row), "Thread" => name(row) + behind(row) }
          end
        end

        def behind(row)
          holders = row[:behind].first(3).map { |holder| "#{name(holder)} for #{time(holder[:time])}" }
          holders.empty? ? "" : "  [the GVL was with #{holders.join(", ")}]"
        end

        def causes
          table("Where kernels, transfers and builds came from", @report[:causes], most: @most_lines) do |row|
            callers = row[:path].select { _1[:owner] == "user" }.map { place(_1) }.reverse
            { "Count" => row[:visits], "Time" => time(row[:time]),
              "Cause" => Text.one_line([row[:name], *callers.first(4)].join(" < ")) }
          end
        end

        # The columns that any row has time in.
        def used(headings, rows) = headings.select { |key, _| rows.any? { |row| row[key].positive? } }

        def cells(headings, row) = headings.to_h { |key, heading| [heading, duration(row[key])] }
        def place(row) = "#{row[:file].delete_prefix("#{Dir.pwd}/")}:#{row[:line]}"
      end
    end
  end
end
