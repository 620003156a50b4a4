# frozen_string_literal: true

require "json"
require "tempfile"
require_relative "finding"

module Clverbs
  module Doctor
    # One of the Worker's jobs, done in a process of its own, and how far it got.
    class ChildCheck
      WORKER = "#{__dir__}/worker.rb".freeze
      LINES_SHOWN = 8
      # Ruby catches a driver's segmentation fault, names it thus in a long report, and aborts.
      RUBY_REPORT = /^[^\n]*\[BUG\] (Segmentation fault|Bus Error|Illegal instruction)?/

      def self.run(job, *arguments, seconds:, env: {})
        Tempfile.create("clverbs") do |notes|
          Tempfile.create("clverbs") do |output|
            child = Child.run(*Child::RUBY, WORKER, notes.path, job.name, *arguments.map(&:to_s),
                              seconds:, env:, rlimit_core: 0, out: output, err: output)
            new(child, *[notes, output].map { |file| Text.utf8(File.binread(file.path)) })
          end
        end
      end

      def initialize(child, notes, output)
        @child = child
        @notes = notes.scan(/^.*\n/).map { |line| JSON.parse(line, symbolize_names: true) }.reduce({}, :merge)
        @output = output
      end

      # A driver may itself end the process, with any status.
      def success? = @child.success? && @notes.key?(:result)

      # What the job returned.
      def result = @notes[:result]

      # The Finding for a check that did not succeed.
      def failure(check, subject, fix:)
        fix = "#{fix} If the node is only slow, raise --timeout." if @child.hung?
        Finding.failure(check, subject, account, kind:, detail:, fix:)
      end

      # How it went wrong.
      def kind
        return :error if @notes.key?(:error)

        @child.hung? ? :hung : :crashed
      end

      private

      def stage = @notes.fetch(:stage, "starting Ruby")
      def error_lines = @notes.fetch(:error, "").lines(chomp: true)

      def account
        return "failed while #{stage}: #{error_lines.first.to_s.chomp(".")}" if kind == :error
        return "hung while #{stage}: it #{@child}" if kind == :hung

        fault = @output[RUBY_REPORT, 1]
        "#{fault ? "crashed (#{fault.downcase})" : @child} while #{stage}"
      end

      def detail
        lines = [*@output.partition(RUBY_REPORT).first.lines(chomp: true), *error_lines.drop(1)].grep(/\S/)
        lines.last(LINES_SHOWN).join("\n") if lines.any?
      end
    end
  end
end
