# frozen_string_literal: true

module Clverbs
  module CLI
    module Compare
      # Tells whose a file without a report is, by how the others are named. A node that died may have left only such.
      class FileNames
        def initialize(reports)
          @reports = reports
        end

        # "gpu053" for reports/gpu053.burn.json, if reports/gpu001.burn.json is gpu001's. Else nil.
        def host_of(file) = patterns.filter_map { file[_1, 1] }.find { |name| stems.include?(stem(name)) }

        private

        # A host's name differs from another's only in its numbers, and a stray file's does not.
        def stem(name) = name.gsub(/\d+/, "0")
        def stems = @stems ||= @reports.map { stem(_1.host) }.uniq

        # What stands around the host's name in at least two hosts' files. One could be chance.
        def patterns
          @patterns ||= surroundings.tally.select { |_, count| count > 1 }.keys.map do |before, after|
            /\A#{Regexp.escape(before)}([\w-]+(?:\.[\w-]+)*)#{Regexp.escape(after)}\z/
          end
        end

        def surroundings
          @reports.select(&:names_host?).uniq(&:file).filter_map do |report|
            before, host, after = report.file.rpartition(report.host)
            [before, after] unless host.empty?
          end
        end
      end
    end
  end
end
