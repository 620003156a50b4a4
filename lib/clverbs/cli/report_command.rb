# frozen_string_literal: true

require "clverbs"
require_relative "../text"
require_relative "command"
require_relative "report/page"
require_relative "report/terminal"

module Clverbs
  module CLI
    # `clverbs report`: a recording's tables.
    class ReportCommand < Command
      private

      def operands = "FOLDER"

      def define_options(parser)
        parser.on("-n", "--rows COUNT", /\A\d+\z/, "The most rows of a table; 0 for all", &:to_i)
        parser.on("--thread NAME", "Only the threads of this name")
        parser.on("--against OLD", "Show what changed since that recording")
        parser.on("--tolerance PERCENT", "With --against, fail if more is lost than this") do |text|
          within(0..1000, Float(text.delete_suffix("%"), exception: false), text)
        end
        parser.on("--html FILE", "Write a page with flame graphs")
        parser.on("--filter", "Print only the suggested filter")
        json_option(parser)
      end

      def call(folder)
        raise UsageError, "--tolerance needs --against" if options[:tolerance] && !options[:against]

        report = read(folder)
        comparison = Trace::Comparison.new(report, read(options[:against])) if options[:against]
        regressions = regressions_in(comparison)
        show(report, comparison&.changes, regressions)
        regressions.each { |sentence| err.puts("clverbs: #{Text.one_line(sentence)}") }.empty?
      rescue Trace::Error => e
        raise Failure, e.message
      end

      def read(folder) = Trace::Report.new(folder, thread: options[:thread])
      def regressions_in(comparison) = options[:tolerance] ? comparison.regressions(options[:tolerance] / 100) : []

      def show(report, changes, regressions)
        whole = report.to_h
        tables = Report::Tables.new(whole, options[:rows])
        write_page(Report::Page.new(tables, report.flames, changes)) if options[:html]
        if options[:json] then out.json(changes ? whole.merge(changes:, regressions:) : whole)
        elsif options[:filter] then out.puts(report.filter)
        elsif !options[:html] then out.puts(text(Report::Terminal.new(tables, out), whole, changes))
        end
      end

      def text(terminal, whole, changes) = changes ? terminal.comparison(changes) : terminal.report(whole[:score])

      def write_page(page)
        AtomicFile.write(options[:html]) { |file| file.write(page.to_s) }
      rescue SystemCallError => e
        raise Failure, "cannot write #{options[:html]}: #{e.class.new.message}"
      end
    end
  end
end
