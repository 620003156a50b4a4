# frozen_string_literal: true

module Clverbs
  module Trace
    # What changed between two recordings of a script.
    class Comparison
      # Lines are sampled, and so too rough to fail a run. Calls of the libraries mostly wait for what is judged anyway.
      JUDGED = %w[run region kernel transfer].freeze
      # A share of the old run. What grew by less is noise.
      NEGLIGIBLE = 0.01
      private_constant :JUDGED, :NEGLIGIBLE

      # Takes two Reports.
      def initialize(new, old)
        @new = new
        @old = old
      end

      # The run, and then each region, kernel, transfer, library call and line: its `kind` and `name`, its `old` and
      # `new` time, and the `change`. The largest change comes first.
      def changes
        @changes ||= begin
          new, old = [@new, @old].map { times_of(_1) }
          rows = (new.keys | old.keys).map do |key|
            { kind: key.first, name: key.last, old: old[key], new: new[key], change: new[key] - old[key] }
          end
          rows.sort_by { |row| [row[:kind] == "run" ? 0 : 1, -row[:change].abs, row[:name]] }
        end
      end

      # A sentence for each thing that has become slower by more than the fraction `tolerance`, and for each reason
      # why the new run is not a whole one.
      def regressions(tolerance)
        slower = changes.select { |row| JUDGED.include?(row[:kind]) && row[:change] > allowance(row, tolerance) }
        @new.failures + @new.recording.gaps + slower.map do |row|
          subject = row[:kind] == "run" ? "The run" : "The #{row[:kind]} #{row[:name]}"
          format("%<subject>s took %<new>.4g s, against %<old>.4g s", subject:, **row.slice(:new, :old))
        end
      end

      def inspect = "#<#{self.class} of #{@new.recording.inspect} against #{@old.recording.inspect}>"

      private

      # What is new may have another's work under a new name, so it is judged against the whole run.
      def allowance(row, tolerance)
        run = changes.first[:old]
        [(row[:old].zero? ? run : row[:old]) * tolerance, run * NEGLIGIBLE].max
      end

      def times_of(report)
        rows = [["run", "(whole run)", report.recording.duration / 1e9], *regions(report), *commands(report),
                *report.lines.map { |row| ["line", line_name(row), row[:cost]] }]
        rows.each_with_object(Hash.new(0.0)) { |(*key, time), times| times[key] += time }
      end

      def regions(report)
        report.flat.map do |row|
          [%w[user method].include?(row[:role]) ? "region" : "call", row[:name], row[:inclusive]]
        end
      end

      # An edit moves lines, so neither a kernel nor a line is known by their numbers.
      def commands(report)
        report.kernels.map { |row| ["kernel", row[:name].sub(/ \(.*:[\d,]+\)\z/, ""), row[:time]] } +
          report.transfers.map { |row| ["transfer", row[:name], row[:time]] }
      end

      def line_name(row) = "#{File.basename(row[:file])}: #{row[:text] || row[:line]}"
    end
  end
end
