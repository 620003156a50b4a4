# frozen_string_literal: true

require "optparse"
require_relative "../cli"
require_relative "../identity"

module Clverbs
  module CLI
    # The base of every command. A subclass defines `operands` and `define_options` for its usage, and `call`, whose
    # parameters are its operands and whose result says whether it succeeded.
    class Command
      def initialize(name, summary, out, err)
        @name = name
        @summary = summary
        @out = out
        @err = err
        @options = {}
      end

      # Returns the exit status.
      def run(arguments)
        words = parse(arguments)
        return show_help if options[:help]

        check_count(words)
        call(*words) ? SUCCESS : FAILURE
      end

      private

      # `options` has the value of each option given, under its long name.
      attr_reader :out, :err, :options

      def operands = ""
      def operands_end_options? = false
      def define_options(_parser) = nil
      def json_option(parser) = parser.on("--json", "Print JSON")
      def name_host = out.puts("Host #{Text.one_line(Identity.host)}")

      # For an option's block: the value, if it is in the range.
      def within(range, value, text = value)
        return value if range.cover?(value)

        raise OptionParser::InvalidArgument, "#{text} (from #{range.begin} to #{range.end})"
      end

      # The one of the `known` Symbols that a word names, in any case.
      def choice(what, word, known)
        known.find { |name| name.name.casecmp?(word) } or raise UsageError, CLI.unknown(what, word, known.map(&:name))
      end

      # For a block that hands the command line's values to the library, which refuses the wrong ones.
      def checking_usage
        yield
      rescue ArgumentError => e
        raise UsageError, e.message
      end

      def parser
        @parser ||= OptionParser.new("Usage: clverbs #{@name} [options] #{operands}".strip, 24) do |parser|
          # OptionParser's own options would exit behind our back.
          parser.base.long.clear
          parser.separator("\n#{@summary}.\n\n")
          define_options(parser)
          parser.on("-h", "--help", "Show this help")
        end
      end

      def parse(arguments)
        garbled = arguments.find { |argument| !argument.valid_encoding? }
        raise UsageError, "#{garbled.inspect} is not valid #{garbled.encoding}" if garbled

        operands_end_options? ? parser.order(arguments, into: options) : parser.parse(arguments, into: options)
      rescue OptionParser::ParseError => e
        raise UsageError, e.message.sub(/\nDid you mean\? +(\S+).*/m, '; did you mean --\1?')
      end

      def check_count(words)
        kinds = method(:call).parameters.map(&:first)
        raise UsageError, "#{@name} needs #{operands}" if words.size < kinds.count(:req)
        return if words.size <= kinds.size || kinds.include?(:rest)

        raise UsageError, "unexpected argument #{words[kinds.size].inspect}"
      end

      def show_help
        out.puts(parser.help)
        SUCCESS
      end
    end
  end
end
