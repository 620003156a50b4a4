# frozen_string_literal: true

require_relative "device_source"
require_relative "device_target"
require_relative "host_source"
require_relative "host_target"
require_relative "layout"
require_relative "numbers"

module Clverbs
  module MPI
    # What a script hands over, as a Layout and bytes. It keeps the values of the moment when it is made.
    class Payload
      class << self
        # A String with a `type` is packed elements, and one without is a single value, like a number.
        def of(data, type = nil)
          return packed(data, type) if type

          case data
          when String then new(Layout.new(:string, data.encoding.name.to_sym, [data.bytesize]), data.dup.freeze)
          when Numeric then Numbers.dump(data).then { |kind, text| new(Layout.new(:number, kind, [text.size]), text) }
          when OpenCL::NDArray then new(Layout.new(:array, data.element_type, data.shape), data.dup.evaluate)
          else raise TypeError, "MPI takes an NDArray, a number or a String, not #{data.class}"
          end
        end

        # Gives the value that the block fills a target for.
        def receive(layout, context, into, &)
          return DeviceTarget.open(layout, context, &) if layout.kind == :array

          bytes = into || ("\0".b * layout.byte_size)
          yield HostTarget.new(bytes)
          new(layout, bytes).value
        end

        private

        def packed(data, type)
          raise TypeError, "type: is for a packed String, not for #{data.class}" unless data.is_a?(String)

          Check.known("type", type, Layout::SIZES.keys)
          count, rest = data.bytesize.divmod(Layout::SIZES[type])
          raise ArgumentError, "#{data.bytesize} bytes are not a whole number of #{type}s" unless rest.zero?

          new(Layout.new(:packed, type, [count]), data.b.freeze)
        end
      end

      attr_reader :layout, :data

      def initialize(layout, data)
        @layout = layout
        @data = data
      end

      # Where an array is, and so where one that is made from it belongs.
      def context = (@data.context if layout.kind == :array)

      # The script's own copy. An array is moved to the `context`, if there is one.
      def value(context = nil)
        case layout.kind
        when :array then context ? @data.to(context) : @data
        when :number then Numbers.load(layout.type, @data)
        else (+@data).force_encoding(layout.kind == :string ? layout.type.name : Encoding::BINARY)
        end
      end

      # The same bytes, with a layout that differs at most in having an axis.
      def as(other) = Payload.new(other, other.kind == :array ? data.reshape(other.shape) : data)

      # Yields a source of its bytes, which will be asked for these pieces in turn. A piece is a list of ranges.
      def send_as(pieces, &)
        layout.kind == :array ? DeviceSource.open(@data, pieces, &) : yield(HostSource.new(@data))
      end
    end
  end
end
