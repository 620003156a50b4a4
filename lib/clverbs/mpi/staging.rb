# frozen_string_literal: true

module Clverbs
  module MPI
    # Two slots of pinned memory and a queue, through which one array passes: MPI has one slot while the device has the
    # other. Each direction has its own queue, so that a GPU can copy both ways at once.
    class Staging
      # Lends one. Pinning is slow, so a context keeps those that are idle, unless a transfer was cut short.
      def self.with(context)
        idle = context.instance_variable_get(:@staging) || context.instance_variable_set(:@staging, [])
        staging = idle.pop || new(context)
        yield(staging).tap { idle.push(staging) }
      end

      def initialize(context)
        @context = context
        @queue = context.create_command_queue(context.queue.device)
        @slots = []
      end

      # The slot for the piece of that number, with room for so many bytes.
      def slot(number, size)
        known = @slots[number % 2]
        known && known.size >= size ? known : @slots[number % 2] = @context.pinned_memory([size, Pieces::BYTES].max)
      end

      # Begins to copy a piece between its slot and a buffer, in which the array starts at `start`. Gives the events.
      def copy(command, buffer, start, piece, slot)
        events = Pieces.runs(piece).map do |place, offset, size|
          @queue.public_send(command, buffer, slot.slice(place, size), offset: start + offset, size:)
        end
        events.tap { @queue.flush }
      end
    end
  end
end
