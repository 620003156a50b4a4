# frozen_string_literal: true

require "tmpdir"
require_relative "../clock"
require_relative "../child"
require_relative "device_list"
require_relative "journal"
require_relative "oclgrind"
require_relative "run"

module Clverbs
  module Testing
    # Runs test files in one process after another.
    class Suite
      SCRIPT = File.join(__dir__, "scripts/run_tests.rb")
      # A crashing Ruby goes on for a thousand lines. The cause and the Ruby backtrace come before these.
      CRASH_DETAILS = /^-- Control frame information.*?\n\n|^-- (?:Machine register|C level|Other runtime).*/m
      private_constant :SCRIPT, :CRASH_DETAILS

      # Progress goes to `out`, and the processes' stderr to `err`. The `options` are Minitest's.
      def initialize(out, err, seconds:, ruby_options: [], options: [])
        @out = out
        @err = err
        @seconds = seconds
        @ruby_options = ruby_options
        @options = options
      end

      # A Run of the `node_files`, and one of the `device_files` for each device that is selected. Either list may
      # be left out, but one that is empty is a failure.
      def run(device_files: nil, node_files: nil, selectors: [], oclgrind: false)
        [*with_files(node_files) { run_files("node", node_files, {}) },
         *with_files(device_files) { oclgrind ? on_oclgrind(device_files) : on_devices(device_files, selectors) }]
      end

      private

      def with_files(files)
        files && (files.empty? ? Run.refused("no tests", "no test file was found") : yield)
      end

      def on_devices(files, selectors)
        DeviceList.matching(selectors, seconds: @seconds).map do |place, name|
          run_files("#{place} #{name}", files, { "CLVERBS_DEVICE" => place })
        end
      rescue Unavailable => e
        Run.refused("no device", e.message)
      end

      def on_oclgrind(files)
        Oclgrind.environment { |env| run_files("Oclgrind", files, env) }
      rescue Unavailable => e
        Run.refused("Oclgrind", e.message)
      end

      def run_files(title, files, env)
        @out.puts "", @out.paint("== #{title}", :bold)
        Dir.mktmpdir("clverbs") do |folder|
          journal, log = %w[journal stderr].map { |name| File.join(folder, name) }
          child, seconds = timed { launch(files, env.merge("CLVERBS_JOURNAL" => journal, "CLVERBS_LOG" => log), log) }
          results = Journal.new(journal).results
          stderr = Text.utf8(File.binread(log)).gsub(CRASH_DETAILS, "")
          @err.puts "", stderr unless stderr.empty?
          Run.new(title, results, problem: problem(child, results) || stray_reports(stderr), seconds:, stderr:)
        end
      end

      def launch(files, env, log)
        Child.run(*Child::RUBY, *@ruby_options, SCRIPT, files.size.to_s, *files, *@options,
                  seconds: @seconds, env:, err: [log, "a"])
      end

      def problem(child, results)
        return child.to_s if results.any? { |result| result.status == :running }
        return child.success? ? "ran no tests" : "#{child} before any test" if results.empty?

        "#{child} outside any test" unless child.success? || failed_by_its_tests?(child, results)
      end

      def failed_by_its_tests?(child, results) = child.status&.exited? && results.any?(&:bad?)

      def stray_reports(stderr)
        stray = Oclgrind.reports(stderr)
        "outside any test, Oclgrind reported:\n#{stray.join("\n")}" if stray.any?
      end

      def timed
        start = Clock.now
        [yield, Clock.now - start]
      end
    end
  end
end
