# frozen_string_literal: true

require_relative "staging"

module Clverbs
  module MPI
    # An array that is being received. While MPI brings one piece, the device copies the one before.
    class DeviceTarget
      # Gives the array that the block has filled.
      def self.open(layout, context)
        context ||= OpenCL.context
        OpenCL::NDArray.__send__(:written, layout.shape, layout.type, context) do |buffer|
          # A buffer from the pool may still have its last owner's kernels ahead of it.
          Staging.with(context) { |staging| new(staging, buffer.wait).tap { yield _1 }.finish }
        end
      end

      def initialize(staging, buffer)
        @staging = staging
        @buffer = buffer
        @copies = [[], []]
        @number = -1
      end

      # Yields memory for the next piece, with its offset and size.
      def fill(piece)
        @copies[(@number += 1) % 2].each(&:wait)
        size = Pieces.size(piece)
        slot = @staging.slot(@number, size)
        yield [slot.region, 0, size]
        @copies[@number % 2] = @staging.copy(:enqueue_write_buffer, @buffer, 0, piece, slot)
      end

      def finish = @copies.flatten.each(&:wait)
    end
  end
end
