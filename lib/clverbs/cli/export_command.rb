# frozen_string_literal: true

require "clverbs"
require_relative "command"

module Clverbs
  module CLI
    # `clverbs export`: a recording for another tool.
    class ExportCommand < Command
      private

      def operands = "FOLDER"

      def define_options(parser)
        parser.on("-f", "--format FORMAT", "One of #{Trace::FORMATS.join(", ")}") do |name|
          choice("format", name, Trace::FORMATS)
        end
        parser.on("-o", "--output PATH", "A new folder for otf2 and tau, and a file for the others")
      end

      def call(folder)
        raise UsageError, "export needs --format and --output" unless options[:format] && options[:output]

        Trace.export(folder, options[:output], format: options[:format]) do |gap|
          err.puts("clverbs: the recording is partial: #{gap}")
        end
        true
      rescue Trace::Error => e
        raise Failure, e.message
      end
    end
  end
end
