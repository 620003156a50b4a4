# frozen_string_literal: true

require_relative "command"
require_relative "compare/comparison"
require_relative "compare/summary"

module Clverbs
  module CLI
    # `clverbs compare`: what sets some nodes' reports apart from the others'. It succeeds if nothing does.
    class CompareCommand < Command
      private

      def operands = "FILE..."

      def define_options(parser)
        parser.on("--tolerance PERCENT", "How much slower a device may be (10, or the scatter)") do |text|
          within(0..100, Float(text.delete_suffix("%"), exception: false), text)
        end
        json_option(parser)
      end

      def call(path, *paths)
        result = Compare::Comparison.new([path, *paths], tolerance: options[:tolerance]&./(100.0)).to_h
        options[:json] ? out.json(Identity.of_report("compare").merge(result)) : Compare::Summary.new(result, out).show
        result[:passed]
      end
    end
  end
end
