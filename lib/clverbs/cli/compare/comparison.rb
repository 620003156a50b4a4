# frozen_string_literal: true

require_relative "../../identity"
require_relative "file_names"
require_relative "findings"
require_relative "inventory"
require_relative "outliers"
require_relative "report"
require_relative "roll_call"

module Clverbs
  module CLI
    module Compare
      # Many nodes' reports, held against each other.
      class Comparison
        # A path may be a folder's. `tolerance` is a fraction, or nil to go by the scatter.
        def initialize(paths, tolerance: nil)
          @findings = Findings.new
          @unreadable = []
          @reports = paths.flat_map { files_at(_1) }.filter_map { read(_1) }
          add_unreadable
          RollCall.new(@reports, @findings).check
          kinds = @reports.select(&:comparable?).group_by(&:command)
          kinds.each_value do |reports|
            Inventory.new(reports, @findings).check
            Outliers.new(reports, @findings, tolerance).check
          end
          @findings.add(:too_few, "Too little to compare: no two reports of one kind have like devices") if all_unique?
        end

        def to_h
          { passed: @findings.empty?, nodes: @reports.uniq(&:host).size, reports: @reports.map(&:command).tally,
            **@findings.to_h }
        end

        private

        def all_unique?
          parts = @reports.select(&:comparable?).flat_map { |report| report.parts.uniq(&:model) }
          parts.group_by { [_1.report.command, _1.model] }.values.all?(&:one?)
        end

        def files_at(path)
          return [path] unless File.directory?(path)

          names = Dir.glob("**/*.json", base: path)
          unreadable(path, "is a folder with no .json files") if names.empty?
          names.map { File.join(path, _1) }
        end

        def read(path)
          Report.read(path)
        rescue Report::Invalid => e
          unreadable(path, e.message)
        end

        def unreadable(path, reason)
          @unreadable << [Text.one_line(path), reason]
          nil
        end

        def add_unreadable
          names = FileNames.new(@reports)
          @unreadable.each do |file, detail|
            @findings.add(:unreadable, "Files that hold no report", host: names.host_of(file), file:, detail:)
          end
        end
      end
    end

    private_constant :Compare
  end
end
