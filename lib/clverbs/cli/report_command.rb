# frozen_string_literal: true

require "clverbs"
require_relative "../text"
require_relative "command"
require_relative "report_text"

module Clverbs
  module CLI
    # `clverbs report`: a recording's tables.
    class ReportCommand < Command
      ROWS = 30

      private

      def operands = "FOLDER"

      def define_options(parser)
        parser.on("-n", "--rows COUNT", /\A\d+\z/, "The most rows of a table (#{ROWS}); 0 for all", &:to_i)
        parser.on("--filter", "Print only the suggested filter")
        json_option(parser)
      end

      def call(folder)
        report = Trace::Report.new(folder)
        options[:json] ? out.json(report.to_h) : out.puts(text(report))
        true
      rescue Trace::Error => e
        raise Failure, e.message
      end

      def text(report)
        options[:filter] ? report.filter : ReportText.new(report.to_h, out, options.fetch(:rows, ROWS)).to_s
      end
    end
  end
end
