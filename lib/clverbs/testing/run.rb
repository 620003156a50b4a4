# frozen_string_literal: true

require_relative "result"

module Clverbs
  module Testing
    # What came of the tests on one device.
    class Run
      attr_reader :title, :results, :seconds, :stderr

      # What went wrong beyond a test's failing, or nil. It is among the results too, as an error.
      attr_reader :problem

      # A run that could not start.
      def self.refused(title, problem) = new(title, [], problem:)

      # `problem` is blamed on the tests that were running, if any were.
      def initialize(title, results, problem: nil, seconds: 0, stderr: "")
        running, ended = results.partition { |result| result.status == :running }
        @title = title
        @problem = problem && [problem, *("in #{running.join(", ")}" if running.any?)].join(" ")
        @results = ended + (problem ? errors(running) : [])
        @seconds = seconds
        @stderr = stderr
      end

      def passed? = results.none?(&:bad?)
      def count(status) = results.count { |result| result.status == status }

      private

      def errors(running)
        names = running.empty? ? [%w[Clverbs run]] : running.map { |result| [result.class_name, result.name] }
        names.map { |class_name, name| Result.new(class_name, name, :error, message: problem) }
      end
    end
  end
end
