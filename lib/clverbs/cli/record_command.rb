# frozen_string_literal: true

require "fileutils"
require_relative "../child"
require_relative "../text"
require_relative "command"

module Clverbs
  module CLI
    # `clverbs record`: it becomes the script's Ruby, or the command, so signals, streams and the exit status are those.
    class RecordCommand < Command
      LAUNCH = "clverbs/trace/launch"

      private

      def operands = "SCRIPT [ARGUMENTS...], or -- COMMAND [ARGUMENTS...]"

      # What follows the script's name is the script's.
      def operands_end_options? = true

      # The script's arguments may be any bytes, as a file's name may.
      def parse(arguments)
        valid = arguments.take_while(&:valid_encoding?)
        words = super(valid)
        (words.empty? ? super : words + arguments.drop(valid.size)).tap do |operands|
          @follows_dashes = arguments[-operands.size - 1] == "--"
        end
      end

      def define_options(parser)
        parser.on("-o", "--output FOLDER", "Where to record (clverbs-SCRIPT)")
        parser.on("--trace", "Keep every event, for a timeline")
        parser.on("--ruby", "Record every Ruby method")
        parser.on("--filter FILE", "Leave out what this Score-P filter excludes")
        parser.on("--counters A,B", Array, "Add counters, by perf's or PAPI's names")
        parser.on("--no-throttle", "Keep even tiny, frequent visits in the trace")
        parser.on("--no-sample", "Do not sample the stacks")
      end

      def call(program, *arguments)
        return record_command(program, arguments) if @follows_dashes && !script?(program)
        raise Failure, "there is no script #{program}; a command goes after --" unless File.file?(program)

        exec(environment(options[:output], settings, false), *Child::RUBY, "-r#{LAUNCH}", "--", program, *arguments)
      end

      def script?(word) = word.b.end_with?(".rb") || (File.file?(word) && !File.executable?(word))

      # Every Ruby that the command starts records itself, wherever it goes.
      def record_command(program, arguments)
        require "clverbs"
        folder = Trace::Session.new(options[:output], settings).reserve(Text.utf8(program))
        FileUtils.mkdir_p(folder)
        err.puts("clverbs: recording in #{folder}") unless options[:output]
        variables = environment(File.absolute_path(folder), settings, true)
        variables["RUBYLIB"] = [Child::RUBY.last, *ENV.fetch("RUBYLIB", nil)].join(":")
        variables["RUBYOPT"] = ["-r#{LAUNCH}", *ENV.fetch("RUBYOPT", nil)].join(" ")
        exec(variables, [program, program], *arguments)
      rescue Trace::Error, SystemCallError => e
        raise Failure, e.message
      end

      def settings
        filter = options[:filter] && File.absolute_path(options[:filter])
        throttle = false if refused?(:throttle)
        options.slice(:trace, :ruby, :counters).merge(filter:, throttle:, sample: !refused?(:sample))
      end

      def refused?(name) = options.key?(name) || options.key?(:"no-#{name}")
      def environment(*settings) = { "CLVERBS_RECORD" => [Marshal.dump(settings)].pack("m0") }
    end
  end
end
