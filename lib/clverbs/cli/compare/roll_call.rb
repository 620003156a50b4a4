# frozen_string_literal: true

module Clverbs
  module CLI
    module Compare
      # Which nodes have reported, and what they say of themselves.
      class RollCall
        def initialize(reports, findings)
          @reports = reports
          @findings = findings
        end

        def check
          @reports.each { check_verdict(_1) }
          @reports.group_by(&:command).each do |command, reports|
            check_warnings(reports)
            check_repeats(command, reports)
            check_absences(command, reports)
          end
        end

        private

        def check_verdict(report)
          report.failures.each { complain(:failure, "failed", report, _1) }
          @findings.add(:interrupted, "#{report.command} was interrupted", report) if report.interrupted?
          @findings.note(:uncompared, "doctor listed no devices or ports", report) unless report.lists_parts?
        end

        # A warning that most nodes have sets none apart.
        def check_warnings(reports)
          counts = reports.flat_map { |report| report.warnings.map(&:topic).uniq }.tally
          reports.each do |report|
            report.warnings.each { complain(:warning, "warned", report, _1) if counts[_1.topic] * 2 <= reports.size }
          end
        end

        def check_repeats(command, reports)
          reports.group_by(&:host).each_value do |own|
            next if own.one?

            files = [*own.first(3).map(&:file), *("#{own.size - 3} more" if own.size > 3)].join(", ")
            @findings.add(:repeated, "More than one #{command} report", own.first, detail: files)
          end
        end

        # A report that names no host may be that of any host which seems to lack one.
        def check_absences(command, reports)
          named, nameless = reports.partition(&:names_host?)
          absent = hosts - named.map(&:host)
          return if absent.size <= nameless.size || absent.size > reports.size

          absent.each { @findings.add(:absent, "No #{command} report, though others have one", host: _1) }
        end

        def hosts = @hosts ||= @reports.select(&:names_host?).map(&:host).uniq

        def complain(kind, verb, report, complaint)
          topic = " (#{complaint.topic})" unless complaint.topic.empty?
          @findings.add(kind, "#{report.command} #{verb}#{topic}", report, detail: complaint.text)
        end
      end
    end
  end
end
