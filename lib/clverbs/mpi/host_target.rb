# frozen_string_literal: true

module Clverbs
  module MPI
    # A String that is being received.
    class HostTarget
      def initialize(bytes)
        @bytes = bytes
      end

      # Yields memory for the piece, with its offset and size. One run is received in its place.
      def fill(piece)
        runs = Pieces.runs(piece)
        return yield [@bytes, *runs.first.drop(1)] if runs.one?

        joined = "\0".b * Pieces.size(piece)
        yield [joined, 0, joined.bytesize]
        runs.each { |place, offset, size| @bytes[offset, size] = joined.byteslice(place, size) }
      end
    end
  end
end
