# frozen_string_literal: true

module Clverbs
  module MPI
    # Numbers and Strings as one Payload, whose rows are bytes. Each value follows a line with its own layout.
    class List < Payload
      LAYOUT = Layout.new(:list, :uchar, [0])

      def self.of(values)
        parts = values.map do |value|
          raise TypeError, "an Array may hold numbers and Strings, not #{value.class}" unless value in Numeric | String

          Payload.of(value).then { |payload| "#{payload.layout.dump}\n".b << payload.data.b }
        end
        new(parts.join, parts.map(&:bytesize))
      end

      # The values in bytes that are cut as `sizes` says.
      def self.values(bytes, sizes)
        Pieces.adjacent(sizes).map do |offset, size|
          line, _, rest = bytes.byteslice(offset, size).partition("\n")
          Payload.new(Layout.parse(line), rest).value
        end
      end

      # The bytes of each value.
      attr_reader :sizes

      def initialize(bytes, sizes)
        super(LAYOUT.with_rows(bytes.bytesize), bytes)
        @sizes = sizes
      end
    end
  end
end
