# frozen_string_literal: true

require "etc"
require "fileutils"
require_relative "../text"

module Clverbs
  module Testing
    # Runs as JUnit XML, with a test suite for each device.
    class JUnit
      TAGS = { failed: "failure", error: "error", skipped: "skipped" }.freeze
      ENTITIES = { "&" => "&amp;", "<" => "&lt;", ">" => "&gt;", '"' => "&quot;",
                   "\t" => "&#9;", "\n" => "&#10;", "\r" => "&#13;" }.freeze
      private_constant :TAGS, :ENTITIES

      def initialize(runs)
        @runs = runs
      end

      def write(path)
        FileUtils.mkdir_p(File.dirname(path))
        File.binwrite(path, to_s)
      end

      def to_s
        suites = element("testsuites", totals(@runs), @runs.flat_map { |run| suite(run) })
        ['<?xml version="1.0" encoding="UTF-8"?>', *suites, ""].join("\n")
      end

      private

      def totals(runs)
        counts = { failures: :failed, errors: :error, skipped: :skipped }
        { tests: runs.sum { |run| run.results.size },
          **counts.transform_values { |status| runs.sum { |run| run.count(status) } },
          time: time(runs.sum(&:seconds)) }
      end

      def suite(run)
        cases = run.results.flat_map { |result| test_case(result, run) }
        cases << leaf("system-err", {}, run.stderr) unless run.stderr.empty?
        element("testsuite", { name: run.title, hostname: Etc.uname[:nodename], **totals([run]) }, cases)
      end

      # Many readers know a test by its class and name alone, and would merge those of different devices.
      def test_case(result, run)
        attributes = { classname: result.class_name, name: "#{result.name} [#{run.title}]", file: result.file,
                       line: result.line, assertions: result.assertions, time: time(result.seconds) }
        tag = TAGS[result.status]
        element("testcase", attributes, tag ? [leaf(tag, { message: result.message[/.*/] }, result.message)] : [])
      end

      def element(tag, attributes, lines)
        return ["<#{tag}#{list(attributes)}/>"] if lines.empty?

        ["<#{tag}#{list(attributes)}>", *lines.map { |line| "  #{line}" }, "</#{tag}>"]
      end

      def leaf(tag, attributes, text) = "<#{tag}#{list(attributes)}>#{escape(text, /[&<>\r]/)}</#{tag}>"

      # A parser turns white space in an attribute into spaces, unless it is escaped.
      def list(attributes) = attributes.compact.map { |key, value| %( #{key}="#{escape(value, /[&<>"\t\n\r]/)}") }.join
      def escape(value, special) = Text.printable(value.to_s).gsub(special, ENTITIES)
      def time(seconds) = format("%.3f", seconds)
    end
  end
end
