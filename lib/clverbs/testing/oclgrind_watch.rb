# frozen_string_literal: true

require "clverbs"
require_relative "oclgrind"
require_relative "../text"

module Clverbs
  module Testing
    # Prepended to Minitest::Test under Oclgrind. It moves each report from stderr, which is a file, to the test that
    # caused it. Suite answers for any that are left there.
    module OclgrindWatch
      class << self
        # Whether Oclgrind has stopped reporting, after which passing would mean nothing.
        def silenced? = @silenced || false

        # The reports that the block causes.
        def reports
          log = ENV.fetch("CLVERBS_LOG")
          start = settled_size(log)
          yield
          text = Text.utf8(File.binread(log, settled_size(log) - start, start))
          @silenced ||= text.match?(Oclgrind::SILENCED)
          File.truncate(log, start)
          File.write(log, text.gsub(Oclgrind::REPORT, "").sub(Oclgrind::SILENCED, ""), mode: "a")
          Oclgrind.reports(text)
        end

        private

        # Oclgrind runs a kernel only when it is waited for.
        def settled_size(log)
          OpenCL.queue.finish
          File.size(log)
        end
      end

      def before_setup
        super
        skip "Oclgrind has reported so much that it checks no more" if OclgrindWatch.silenced?
      end

      def run
        result = nil
        reports = OclgrindWatch.reports { result = super }
        return result if reports.empty?

        failure = Minitest::Assertion.new(reports.join("\n"))
        failure.set_backtrace([result.source_location.join(":")])
        result.tap { result.failures.unshift(failure) }
      end
    end
  end
end
