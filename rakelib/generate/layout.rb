# frozen_string_literal: true

module Generate
  # Lays out RBS, in which a line may hold many declarations.
  module Layout
    WIDTH = 116

    class << self
      def file(lines)
        ["# Written by `rake generate` from the tables and classes in lib/clverbs/opencl. Do not edit.",
         "module OpenCL", *indent(lines), "end", ""].join("\n")
      end

      # The lines as members of `scope`, a class or module in OpenCL.
      def within(scope, lines)
        return lines if scope == OpenCL || lines.empty?

        ["#{scope.is_a?(Class) ? "class" : "module"} #{Loaded.name_of(scope)}", *indent(lines), "end"]
      end

      # As many items to a line as fit.
      def fill(items, gap: "  ")
        items.each_with_object([]) do |item, lines|
          joined = "#{lines.last}#{gap}#{item}"
          lines.empty? || joined.size > WIDTH ? lines << item : lines[-1] = joined
        end
      end

      def indent(lines) = lines.map { |line| "  #{line}" }
    end
  end
end
