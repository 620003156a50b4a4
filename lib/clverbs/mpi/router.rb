# frozen_string_literal: true

module Clverbs
  module MPI
    # Moves rows between the ranks, within a collective that they have agreed on.
    class Router
      # Room for any layout.
      HEAD = 256
      COUNT = Layout.new(:packed, :ulong, [1])

      def initialize(channel, rank, size)
        @channel = channel
        @rank = rank
        @size = size
      end

      # The layout of the root's payload.
      def layout_from(root, payload)
        own = Payload.of(payload.layout.dump.ljust(HEAD), :uchar) if @rank == root
        Layout.parse(broadcast(own, Layout.new(:packed, :uchar, [HEAD]), root, nil))
      end

      def broadcast(payload, layout, root, context)
        pieces = Pieces.whole(layout)
        side = @rank == root ? { payload:, sent: pieces } : { layout:, received: pieces }
        context ||= payload&.context
        received = @size > 1 && Transfer.new(**side, context:).run { |from, to| @channel.broadcast(from || to, root) }
        received || payload.value(context)
      end

      def scatter(payload, layout, blocks, root, context)
        spans = blocks.spans(layout.row_size)
        context ||= payload&.context
        sent = @rank == root ? [payload, spans] : [nil, []]
        move(:scatter, root, sent, [layout, [blocks.held(@rank)]], spans.map(&:last).max, context:)
      end

      # With no root, every rank gets the result.
      def gather(payload, blocks, root)
        layout = payload.layout
        own = [blocks.ghosts(@rank).first, blocks.counts[@rank]].map { |rows| rows * layout.row_size }
        received = [nil, @rank].include?(root) ? [layout, blocks.counts] : [nil, []]
        move(:gather, root, [payload, [own]], received, blocks.counts.max * layout.row_size)
      end

      # Takes the rows for each rank and from each rank, and the most that any rank has for any other.
      def alltoall(payload, sent, received, most)
        layout = payload.layout
        spans = Blocks.new(sent).spans(layout.row_size)
        move(:scatter, nil, [payload, spans], [layout, received], most * layout.row_size)
      end

      def broadcast_counts(counts, root)
        broadcast(counts && pack(counts), COUNT.with_rows(@size), root, nil).unpack("Q*")
      end

      def allgather_count(count) = gather(pack([count]), Blocks.new(ones), nil).unpack("Q*")
      def alltoall_counts(counts) = alltoall(pack(counts), ones, ones, 1).unpack("Q*")

      private

      def ones = [1] * @size
      def pack(counts) = Payload.of(counts.pack("Q*"), :ulong)

      # Sends these spans of a payload, and receives so many rows of a layout from each rank. Every rank gives the same
      # `longest`, so all make the same number of rounds.
      def move(verb, root, (payload, spans), (layout, rows), longest, context: nil)
        layout &&= layout.with_rows(rows.sum)
        return payload.as(layout).value(context) if @size == 1

        places = Pieces.adjacent(rows.map { |count| count * layout.row_size })
        sent, received = [spans, places].map { |side| Pieces.shared(side, @size, longest) }
        Transfer.new(payload:, sent:, layout:, received:, context:).run do |from, to, out, back|
          @channel.redistribute(verb, root, [from, out.map(&:last)], [to, back.map(&:last)])
        end
      end
    end
  end
end
