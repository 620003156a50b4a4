# frozen_string_literal: true

require_relative "../../text"
%w[quantities code_tables region_tables rank_tables].each { |part| require_relative part }

module Clverbs
  module CLI
    module Report
      # A Trace::Report's tables as people read them, for a terminal or a page. Names come last in a row, so that a
      # long one moves no column. They may hold anything, and must not steer a terminal.
      class Tables
        include Quantities
        include CodeTables
        include RegionTables
        include RankTables

        # Each row is a Hash of headings and cells. `more` counts those that are left out.
        Table = Struct.new(:title, :rows, :more, :remark)

        ROWS = 30
        # For the tables in which only the first few rows matter.
        LINES = 8

        # `report` is a Hash of the tables. With no `most_rows`, each has a number that suits it.
        def initialize(report, most_rows)
          @report = report
          @most_rows, @most_lines = [ROWS, LINES].map { most_rows&.zero? ? Float::INFINITY : most_rows || _1 }
        end

        def to_a
          [lines, threads, flat, tree, kernels, transfers, causes, devices, memory, files, imbalance, ranks,
           messages].compact
        end

        # The command, and how long it ran where.
        def heading
          processes = @report[:processes]
          count = processes.one? ? "1 process" : "#{processes.size} processes"
          hosts = processes.map { |process| process[:host] }.uniq
          Text.one_line("#{processes.first[:command]}: #{time(@report[:duration])}, #{count} on " \
                        "#{hosts.one? ? hosts.first : "#{hosts.size} hosts"}")
        end

        # Pairs of a word and a sentence.
        def warnings
          { "Failed" => @report[:failures], "Partial" => @report[:gaps].map { "#{_1}." },
            "Note" => @report[:notes] + idle_waits }
            .flat_map { |word, sentences| sentences.map { [word, Text.one_line(_1)] } }
        end

        # Of a Trace::Comparison's rows.
        def changes(rows)
          table("Changes", rows) do |row|
            { "Old" => duration(row[:old]), "New" => duration(row[:new]),
              "Change" => row[:old].zero? ? "new" : format("%+.1f%%", 100 * row[:change] / row[:old]),
              "Kind" => row[:kind], "Name" => name(row) }
          end
        end

        private

        def kernels
          table("Kernels", @report[:kernels]) do |row|
            { "Launches" => row[:visits], "Time" => time(row[:time]), "Mean" => time(row[:mean]),
              "Kernel" => name(row) }
          end
        end

        def transfers
          table("Transfers", @report[:transfers]) do |row|
            { "Count" => row[:visits], "Time" => time(row[:time]), "Bytes" => size(row[:bytes]),
              "GB/s" => row[:gb_per_second]&.then { format("%.2f", _1) } || "-", "Command" => name(row) }
          end
        end

        def devices
          table("Devices", @report[:devices]) do |row|
            { "Busy" => time(row[:busy]), "Idle" => time(row[:idle]), "Idle %" => percent(row[:idle_fraction]),
              "Device" => "#{name(row)} (#{Text.one_line(row[:process])})" }
          end
        end

        def memory
          table("Memory", @report[:memory]) do |row|
            { "Host peak" => size(row[:host_peak]), "Device peak" => size(row[:device_peak]),
              "Collections" => row[:collections], "In GC" => duration(row[:gc]), "Process" => row[:process] }
          end
        end

        def files
          table("Files", @report[:files], most: @most_lines) do |row|
            { "Calls" => row[:calls], "Time" => time(row[:time]), "Read" => size(row[:bytes_read]),
              "Written" => size(row[:bytes_written]), "File" => Text.one_line(row[:path]) }
          end
        end

        def table(title, rows, most: @most_rows, remark: nil, &cells)
          shown = rows.first([rows.size, most].min).map(&cells)
          Table.new(title, shown, rows.size - shown.size, remark) if rows.any?
        end

        def name(row)
          remark = if row[:throttled_visits] then " [throttled: #{row[:throttled_visits]} more visits not timed]"
                   elsif row[:untraced_visits] then " [throttled: a trace lacks #{row[:untraced_visits]} brief visits]"
                   end
          "#{Text.one_line(row[:name])}#{remark}"
        end
      end
    end
  end
end
