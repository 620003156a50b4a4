# frozen_string_literal: true

module OpenCL
  # What the mapping of buffers, images and SVM has in common.
  module Mapping
    class << self
      # The view that an unmap command is given.
      def find(mapped) = Check.typed(mapped, MappedMemory)

      def flags(access)
        known = { read: MAP_READ, write: MAP_WRITE, read_write: MAP_READ | MAP_WRITE }
        known.fetch(access) { raise ArgumentError, Clverbs::Spelling.unknown("access", access, known.keys) }
      end

      # `map` gives an event, a view and any pitches. This yields all but the event once that has ended, and has
      # `unmap` end the view whatever happens. Only the block and the waits can be interrupted.
      def during(map, unmap)
        raise ArgumentError, "map needs a block" unless block_given?

        arrival = mapped = nil
        Thread.handle_interrupt(Object => :never) { arrival, *mapped = map.call }
        arrival.wait
        yield(*mapped)
      ensure
        end_mapping { unmap.call(mapped.first) } if mapped
      end

      private

      # The block may have unmapped or freed the memory itself.
      def end_mapping(&)
        Thread.handle_interrupt(Object => :never, &).wait
      rescue ReleasedError
        nil
      end
    end
  end
end
