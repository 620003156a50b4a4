# frozen_string_literal: true

module Clverbs
  module CLI
    module Report
      # The tables about the script's own lines and threads.
      module CodeTables
        STATES = { running: "Ruby", gc: "GC", blocked: "Blocked", gvl_wait: "GVL wait",
                   device_wait: "Device wait" }.freeze

        # A wait for an idle device is noted from this share of the run, and from these seconds.
        NOTABLE_SHARE = 0.1
        NOTABLE_SECONDS = 0.2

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

        # A wait for the device is no line's cost, since its work is. So a wait beyond that work would go unseen.
        def idle_waits
          waited = @report[:threads].map { |row| row[:device_wait] / [row[:count], 1].max }.max || 0
          worked = @report[:devices].group_by { _1[:process] }.map { |_, own| own.sum { _1[:busy] } }.max || 0
          return [] if waited - worked < [NOTABLE_SHARE * @report[:duration], NOTABLE_SECONDS].max

          ["A thread waited #{time(waited)} for a device that worked for #{time(worked)}, and the rest is no line's " \
           "cost. The driver may have compiled kernels at their first launch, or the script waits after each brief " \
           "command. The flame graph of --html shows where it waited."]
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
