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
        known = Trace::FORMATS.map(&:to_s)
        parser.on("-f", "--format FORMAT", "One of #{known.join(", ")}") do |name|
          known.find { _1.casecmp?(name) } or raise UsageError, CLI.unknown("format", name, known)
        end
        parser.on("-o", "--output PATH", "A new folder for otf2 and tau, and a file for the others")
      end

      def call(folder)
        raise UsageError, "export needs --format and --output" unless options[:format] && options[:output]

        Trace.export(folder, options[:output], format: options[:format])
        Trace::Recording.new(folder).gaps.each { |gap| err.puts("clverbs: the recording is partial: #{gap}") }
        true
      rescue Trace::Error => e
        raise Failure, e.message
      end
    end
  end
end
