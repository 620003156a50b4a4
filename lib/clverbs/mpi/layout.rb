# frozen_string_literal: true

module Clverbs
  module MPI
    # What a receiver must know to make sense of some bytes. It travels as a line of text, such as "array float 3 4".
    class Layout
      # The bytes of the types that arrays have.
      SIZES = { bool: 1, char: 1, uchar: 1, short: 2, ushort: 2, half: 2, int: 4, uint: 4, float: 4, long: 8, ulong: 8,
                double: 8, complex_float: 8, complex_double: 16 }.freeze

      # An :array or a :packed String has rows, and its `type` is that of the elements. A :string has its encoding for
      # a type, and a :number its class. A :list is a List's bytes.
      attr_reader :kind, :type, :shape

      def self.parse(text)
        kind, type, *shape = text.split
        new(kind.to_sym, type.to_sym, shape.map(&:to_i))
      end

      def initialize(kind, type, shape)
        @kind = kind
        @type = type
        @shape = shape
      end

      def rows? = %i[array packed].include?(kind)

      # An array without dimensions counts as one row.
      def rows = shape.first || 1
      def row_size = shape.drop(1).reduce(rows? ? SIZES.fetch(type) : 1, :*)
      def byte_size = rows * row_size
      def with_rows(count) = Layout.new(kind, type, [count, *shape.drop(1)])
      def dump = "#{kind} #{type} #{shape.join(" ")}"

      # What ranks must agree on where each has its own number of rows.
      def any_rows = rows? ? with_rows("*").to_s : to_s

      def to_s
        return kind == :list ? "an Array" : "a number or a String" unless rows?

        "#{"packed " if kind == :packed}#{type}[#{shape.join(", ")}]"
      end
    end
  end
end
