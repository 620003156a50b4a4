# frozen_string_literal: true

require_relative "../text"

module Clverbs
  module CLI
    # A Trace::Report's tables, for a terminal. Names come last on a line, so that a long one moves no column.
    # They may hold anything, and must not steer the terminal.
    class ReportText
      SIZES = { 1e9 => "GB", 1e6 => "MB", 1e3 => "kB" }.freeze
      TIMES = { 1 => "s", 1e-3 => "ms", 1e-6 => "µs" }.freeze

      def initialize(report, out, most_rows)
        @report = report
        @out = out
        @most_rows = most_rows.zero? ? Float::INFINITY : most_rows
      end

      def to_s
        [summary, flat, tree, kernels, transfers, devices, imbalance, ranks, messages, score].compact.join("\n\n")
      end

      private

      def summary
        processes = @report[:processes]
        count = processes.one? ? "1 process" : "#{processes.size} processes"
        ["#{Text.one_line(processes.first[:command])}: #{time(@report[:duration])}, #{count} on #{hosts}",
         *@report[:gaps].map { |gap| "#{@out.paint("Partial:", :red)} #{Text.one_line(gap)}." },
         *@report[:notes].map { |note| "#{@out.paint("Note:", :yellow)} #{Text.one_line(note)}" }].join("\n")
      end

      def hosts
        names = @report[:processes].map { |process| process[:host] }.uniq
        names.one? ? Text.one_line(names.first) : "#{names.size} hosts"
      end

      def flat = table("Flat profile", @report[:flat]) { |row| visits(row).merge("Region" => name(row)) }

      def tree
        table("Call tree", heaviest(@report[:tree])) do |row|
          visits(row).merge("Path" => "#{"  " * (row[:path].size - 1)}#{name(row)}")
        end
      end

      # A path is no lighter than one below it, so these come first and make a tree.
      def heaviest(rows)
        kept = rows.each_index.min_by([rows.size, @most_rows].min) { |index| [-rows[index][:inclusive], index] }.sort
        rows.values_at(*kept, *(rows.each_index.to_a - kept))
      end

      def kernels
        table("Kernels", @report[:kernels]) do |row|
          { "Launches" => row[:visits], "Time" => time(row[:time]), "Mean" => time(row[:mean]), "Kernel" => name(row) }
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
          { "Busy" => time(row[:busy]), "Idle" => time(row[:idle]), "Idle %" => (100 * row[:idle_fraction]).round(1),
            "Device" => "#{name(row)} (#{Text.one_line(row[:process])})" }
        end
      end

      def imbalance
        table("Imbalance across ranks, in exclusive time", @report[:imbalance]) do |row|
          { "Min" => time(row[:min]), "Mean" => time(row[:mean]), "Max" => time(row[:max]),
            "Max/mean" => format("%.2f", row[:ratio]), "Slowest rank" => row[:slowest_rank], "Region" => name(row) }
        end
      end

      def ranks
        text = table("Time in MPI", @report[:ranks]) do |row|
          { "Waiting" => time(row[:waiting]), "Waiting %" => (100 * row[:waiting_fraction]).round(1),
            "Transferring" => time(row[:transferring]), "Sent" => size(row[:bytes_sent]),
            "Received" => size(row[:bytes_received]), "Rank" => row[:rank] }
        end
        @report[:ranks].size > 1 ? "#{text}\n#{least_waiting}" : text
      end

      # The rank that holds the others up is the table's last, which a long table does not show.
      def least_waiting
        rows = @report[:ranks]
        mean = rows.sum { |row| row[:waiting] } / rows.size
        "Rank #{rows.last[:rank]} waited least: #{time(rows.last[:waiting])}, against a mean of #{time(mean)}."
      end

      def messages
        table("Point-to-point messages", @report[:messages]) do |row|
          { "Messages" => row[:messages], "Bytes" => size(row[:bytes]), "Ranks" => "#{row[:from]} to #{row[:to]}" }
        end
      end

      def score
        whole, filtered, filter = @report[:score].values_at(:trace_bytes, :filtered_trace_bytes, :filter)
        advice = filter ? ", or #{size(filtered)} with this filter:\n\n#{filter.chomp}" : ". No filter is needed."
        "#{@out.paint("Trace size", :bold)}\nA trace would take about #{size(whole)}#{advice}"
      end

      def visits(row)
        { "Visits" => row[:visits], "Inclusive" => time(row[:inclusive]), "Exclusive" => time(row[:exclusive]),
          "Bytes" => size(row[:bytes]), **row[:counters] }
      end

      def table(title, rows, &)
        return if rows.empty?

        shown = rows.first([rows.size, @most_rows].min).map(&)
        more = "and #{rows.size - shown.size} more; see --rows" if shown.size < rows.size
        lines = Columns.lines([shown.first.keys, *shown.map(&:values)], right: 0..)
        [@out.paint(title, :bold), *lines, *more].join("\n")
      end

      def name(row)
        untimed = row[:throttled_visits]
        "#{Text.one_line(row[:name])}#{" [throttled: #{untimed} more visits not timed]" if untimed}"
      end

      def time(seconds) = scaled(seconds, TIMES) || "#{(seconds * 1e9).round} ns"
      def size(bytes) = scaled(bytes, SIZES) || (bytes.zero? ? "-" : "#{bytes} B")

      def scaled(value, units)
        scale, unit = units.find { |least, _| value >= least }
        "#{format("%.2f", value / scale)} #{unit}" if scale
      end
    end
  end
end
