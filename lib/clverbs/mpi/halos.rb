# frozen_string_literal: true

module Clverbs
  module MPI
    # Keeping the ghost rows of a block up to date.
    module Halos
      # The last tag that every MPI has, which no message takes.
      TAG = 32_767
      private_constant :TAG

      # Gives the ghost rows of each rank's block the values that its neighbours have for them now. The block is as
      # #scatter makes it with a halo of that `width`. Gives the block.
      def exchange_halos(block, width: 1)
        Check.within(0.., width, "width")
        layout = halo_layout(block)
        raise Error, "another thread is exchanging halos on this communicator" if @swapping.locked?

        @swapping.synchronize { agree_and_swap(block, layout, width) }
        block
      end

      private

      def agree_and_swap(block, layout, width)
        call = "exchange_halos(width: #{width}) of #{layout.any_rows}"
        # The count of the ranks that have rows is all that is needed of the others, and costs no more than to agree.
        used = reduce_number(layout.rows.clamp(0, 1), :sum, call)
        before, after = neighbours(layout.rows, used, width)
        in_step { swap_edges(block, width, before, after) } if width.positive? && (before || after)
      end

      def halo_layout(block)
        Check.typed(block, OpenCL::NDArray)
        raise FrozenError.new("can't modify a frozen array", receiver: block) if block.frozen?
        raise TypeError, "an array without dimensions has no rows" if block.ndim.zero?

        Layout.new(:array, block.element_type, block.shape)
      end

      def neighbours(rows, used, width)
        sides = rank < used ? [(rank - 1 if rank.positive?), (rank + 1 if rank + 1 < used)] : []
        least = sides.any? ? (sides.compact.size + 1) * width : 0
        return sides if rows.positive? == (rank < used) && rows >= least

        @channel.abandon
        raise MismatchError, "rank #{rank}'s #{rows} rows are no block for a halo of #{width}: each needs as many of " \
                             "its own, and only the last ranks may have none"
      end

      def swap_edges(block, width, before, after)
        rows = block.shape.first
        block.evaluate
        top = shift(after && block[(rows - (2 * width))...(rows - width)], after, before, block[0...width])
        bottom = shift(before && block[width...(2 * width)], before, after, block[0...width])
        block[0...width] = top if top
        block[(rows - width)...rows] = bottom if bottom
      end

      # Sends an edge one way, while one that is `alike` comes from the other.
      def shift(edge, to, from, alike)
        layout = Layout.new(:array, alike.element_type, alike.shape)
        pieces = Pieces.whole(layout)
        sending = to ? { payload: Payload.of(edge), sent: pieces } : {}
        receiving = from ? { layout:, received: pieces } : {}
        Transfer.new(**sending, **receiving, context: alike.context).run do |source, target|
          @channel.exchange(source && [source, to, TAG], target && [target, from, TAG])
        end
      end
    end
  end
end
