# frozen_string_literal: true

require_relative "staging"

module Clverbs
  module MPI
    # An array that is being sent. While MPI has one piece, the device copies the next.
    class DeviceSource
      def self.open(array, pieces)
        array.__send__(:with_buffer) do |buffer, start|
          Staging.with(array.context) { |staging| yield new(staging, buffer.wait, start, pieces) }
        end
      end

      def initialize(staging, buffer, start, pieces)
        @staging = staging
        @buffer = buffer
        @start = start
        @pieces = pieces
        @ahead = fetch(@number = 0)
      end

      # Yields the memory that has the next piece, with its offset and size.
      def take(piece)
        slot, events = @ahead
        @ahead = fetch(@number += 1)
        events.each(&:wait)
        yield [slot.region, 0, Pieces.size(piece)]
      end

      private

      def fetch(number)
        piece = @pieces[number] or return
        slot = @staging.slot(number, Pieces.size(piece))
        [slot, @staging.copy(:enqueue_read_buffer, @buffer, @start, piece, slot)]
      end
    end
  end
end
