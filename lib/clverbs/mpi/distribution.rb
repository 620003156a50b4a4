# frozen_string_literal: true

require_relative "router"

module Clverbs
  module MPI
    # The collectives that move data without changing it.
    #
    # An array, or a String with a `type:`, is dealt and joined by its rows. Numbers and other Strings go in an Array
    # with one for each rank.
    module Distribution
      # The root's data, on every rank. The others pass nil, and get an array on the `context`.
      def broadcast(data = nil, root: 0, type: nil, context: nil)
        check_context(context)
        payload = Payload.of(data, type) if takes_data?(data, root)
        collective("broadcast(root: #{root})", payload&.layout&.to_s) do
          router.broadcast(payload, router.layout_from(root, payload), root, context)
        end
      end

      # This rank's block of the root's rows, with `halo` ghost rows toward each neighbour. The others pass nil.
      def scatter(data = nil, root: 0, halo: 0, type: nil, context: nil)
        check_context(context)
        payload = dealable(data, type) if takes_data?(data, root)
        collective("scatter(root: #{root}, halo: #{check_halo(halo)})", payload&.layout&.to_s) do
          layout = router.layout_from(root, payload)
          next scatter_list(payload, root) if layout.kind == :list

          router.scatter(payload, layout, Blocks.even(layout.rows, size, halo), root, context)
        end
      end

      # All ranks' rows on the root, without their ghost rows. The others get nil.
      def gather(data, root: 0, halo: 0, type: nil)
        join(Payload.of(data, type), check_rank(root, "root"), halo, "gather(root: #{root}, halo: #{check_halo(halo)})")
      end

      # The same on every rank.
      def allgather(data, halo: 0, type: nil)
        join(Payload.of(data, type), nil, halo, "allgather(halo: #{check_halo(halo)})")
      end

      # Each rank deals its rows in blocks, and gets the blocks that are for it, in the order of their senders.
      def alltoall(data, type: nil)
        payload = dealable(data, type)
        collective("alltoall of #{payload.layout.any_rows}") do
          payload.is_a?(List) ? alltoall_list(payload) : alltoall_rows(payload)
        end
      end

      # The Range of the rows that #scatter gives this rank as its own, out of so many.
      def block(rows, halo: 0) = Blocks.even(Check.within(0.., rows, "rows"), size, check_halo(halo)).range(rank)

      private

      def router = @router ||= Router.new(@channel, rank, size)
      def check_halo(rows) = Check.within(0.., rows, "halo")

      # What another rank than the root gives is only compared with the root's.
      def takes_data?(data, root) = check_rank(root, "root") == rank || !data.nil?

      def dealable(data, type)
        if data.is_a?(Array)
          return List.of(data) if data.size == size

          raise ArgumentError, "an Array needs a value for each of the #{size} ranks, not #{data.size}"
        end
        Payload.of(data, type).tap do |payload|
          next if payload.layout.rows? && payload.layout.shape.any?

          raise TypeError, "only rows can be dealt: give an array with an axis, a String with its type:, or an Array"
        end
      end

      def join(payload, root, halo, call)
        rows = payload.layout.rows? ? payload : List.of([payload.value])
        held = collective("#{call} of #{payload.layout.any_rows}") { router.allgather_count(rows.layout.rows) }
        blocks = Blocks.held(held, rows.is_a?(List) ? 0 : halo)
        joined = collective(call) { router.gather(rows, blocks, root) }
        joined && rows.is_a?(List) ? List.values(joined, blocks.counts) : joined
      end

      def scatter_list(list, root)
        sizes = router.broadcast_counts(list&.sizes, root)
        own = router.scatter(list, List::LAYOUT, Blocks.new(sizes), root, nil)
        List.values(own, [own.bytesize]).first
      end

      def alltoall_rows(payload)
        all = router.allgather_count(payload.layout.rows).map { |rows| Blocks.even(rows, size).counts }
        router.alltoall(payload, all[rank], all.map { |counts| counts[rank] }, all.map(&:first).max)
      end

      def alltoall_list(list)
        sizes = router.alltoall_counts(list.sizes)
        List.values(router.alltoall(list, list.sizes, sizes, router.allgather_count(list.sizes.max).max), sizes)
      end
    end
  end
end
