# frozen_string_literal: true

module Clverbs
  module CLI
    module Compare
      # What a comparison has found. A finding is one complaint, with a case for each node or part that it is about.
      class Findings
        CASE = { host: nil, file: nil, part: nil, uuid: nil, value: nil, usual: nil, detail: nil }.freeze

        def initialize
          @findings = {}
          @notes = {}
        end

        def add(kind, message, report = nil, **fields) = enter(@findings, kind, message, report, fields)

        # What a reader should know, though it is no fault of the node's.
        def note(kind, message, report, **fields) = enter(@notes, kind, message, report, fields)

        def empty? = @findings.empty?

        def to_h
          findings = listed(@findings)
          { outliers: findings.flat_map { _1[:cases] }.filter_map { _1[:host] }.uniq.sort, findings:,
            notes: listed(@notes) }
        end

        private

        def enter(list, kind, message, report, fields)
          cases = list[[kind, message]] ||= []
          fields = { host: report.host, file: report.file, **fields } if report
          cases << CASE.merge(fields) if fields.any?
        end

        def listed(list)
          list.map { |(kind, message), cases| { kind:, message:, cases: cases.uniq { identity(kind, _1) } } }
        end

        # Unless it is about the file, it leaves that out, since each of a node's reports tells of the same driver.
        def identity(kind, one) = kind == :unreadable ? one : [one[:host] || one[:file], one[:part], one[:detail]]
      end
    end
  end
end
