# frozen_string_literal: true

module Clverbs
  module MPI
    # Cuts a transfer into pieces, each of which is one MPI call. So no count passes 2^31, no call keeps an interrupt
    # waiting, and a device can copy one piece while the network carries another.
    #
    # A *span* is an offset and a size in bytes. A *piece* is a list of spans, which MPI sees joined.
    module Pieces
      BYTES = 2 << 20
      # Among many ranks, each still gets this much at a time.
      LEAST_SHARE = 32 << 10

      class << self
        # The pieces of all of a layout's bytes.
        def whole(layout) = cut([[0, layout.byte_size]], BYTES, layout.byte_size)

        # The pieces of several ranks' spans, each with a part of every span. No rank has a span above `longest`.
        def shared(spans, ranks, longest) = cut(spans, [BYTES / ranks, LEAST_SHARE].max, longest)

        # Spans of these sizes, one after another.
        def adjacent(sizes)
          offset = 0
          sizes.map { |size| [(offset += size) - size, size] }
        end

        def size(piece) = piece.sum(&:last)

        # The same bytes as the fewest spans, each with its place in the piece before it.
        def runs(piece)
          place = 0
          piece.reject { |_, size| size.zero? }.chunk_while { |one, other| one.sum == other.first }.map do |run|
            bytes = size(run)
            [(place += bytes) - bytes, run.first.first, bytes]
          end
        end

        private

        def cut(spans, share, longest)
          (0...longest).step(share).map do |start|
            spans.map { |offset, size| [offset + [start, size].min, (size - start).clamp(0, share)] }
          end
        end
      end
    end
  end
end
