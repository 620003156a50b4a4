# frozen_string_literal: true

module Clverbs
  module MPI
    # A String that is being sent.
    class HostSource
      def initialize(bytes)
        @bytes = bytes
      end

      # Yields the memory that has the piece, with its offset and size. One run is sent from where it lies.
      def take(piece)
        runs = Pieces.runs(piece)
        return yield [@bytes, *runs.first.drop(1)] if runs.one?

        joined = runs.map { |_, offset, size| @bytes.byteslice(offset, size) }.join
        yield [joined, 0, joined.bytesize]
      end
    end
  end
end
