# frozen_string_literal: true

require_relative "../child"
require_relative "command"

module Clverbs
  module CLI
    # `clverbs record`: it becomes the script's Ruby, so signals, streams and the exit status are the script's.
    class RecordCommand < Command
      private

      def operands = "SCRIPT [ARGUMENTS...]"

      # What follows the script's name is the script's.
      def operands_end_options? = true

      # The script's arguments may be any bytes, as a file's name may.
      def parse(arguments)
        valid = arguments.take_while(&:valid_encoding?)
        words = super(valid)
        words.empty? ? super : words + arguments.drop(valid.size)
      end

      def define_options(parser)
        parser.on("-o", "--output FOLDER", "Where to record (clverbs-SCRIPT)")
        parser.on("--trace", "Keep every event, for a timeline")
        parser.on("--ruby", "Record every Ruby method")
        parser.on("--filter FILE", "Leave out what this Score-P filter excludes")
        parser.on("--counters A,B", Array, "Add counters, by perf's or PAPI's names")
        parser.on("--no-throttle", "Go on timing regions that are tiny and frequent")
      end

      def call(script, *arguments)
        raise Failure, "there is no script #{script}" unless File.file?(script)

        settings = { folder: options[:output], **options.slice(:trace, :ruby, :filter, :counters),
                     throttle: (false if options.key?(:throttle) || options.key?(:"no-throttle")) }
        environment = { "CLVERBS_RECORD" => [Marshal.dump(settings)].pack("m0") }
        exec(environment, *Child::RUBY, "-rclverbs/trace/launch", "--", script, *arguments)
      end
    end
  end
end
