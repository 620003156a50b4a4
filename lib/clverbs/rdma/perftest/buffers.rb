# frozen_string_literal: true

module RDMA
  module Perftest
    # One end's memory: zeroes, with a room for each queue pair. Our requests use the local rooms, and the peer's reach
    # the target rooms. Only the targets can be open to the peer, and only for the test's verb.
    class Buffers
      ACCESS = { send: :local_write, write: :remote_write, read: :remote_read, atomic: :remote_atomic }.freeze

      # Each is empty at an end that has no use for it.
      attr_reader :locals, :targets

      # For each queue pair, where the peer writes its credits. Only a stream of sends on iWARP has them.
      attr_reader :credits

      # The bytes that come before a message that is received.
      attr_reader :header

      def initialize(pd, settings, peer, largest)
        @pd = pd
        @settings = settings
        @peer = peer
        @header = settings.connection == :ud ? GRH_SIZE : 0
        @room = [aligned(largest + header), peer.cycle_buffer].max
        @regions = []
        @pinned = []
      end

      def allocate
        both_ways = @settings.bidirectional || %i[send_lat write_lat].include?(@settings.test)
        @locals = both_ways || @peer.client? ? rooms(Iwarp.local_access(@settings, @pd.context.device)) : []
        @credits = Iwarp.credits(@settings, @pd)
        @targets = both_ways || !@peer.client? ? rooms(ACCESS[@settings.verb]) : []
      end

      # What a Key says of a queue pair's target.
      def offer(index)
        target = (@settings.verb == :send ? credits : targets)[index]
        { rkey: target&.rkey || 0, address: target&.address || 0 }
      end

      # The peer's target, which its Key does not give the size of.
      def remote(key) = Remote.new(address: key.address, size: @room, rkey: key.rkey)

      # As in perftest, small messages of a stream take turns in the cache lines of a page.
      def cycle(size)
        stride = aligned(size + header)
        { stride:, places: @settings.bandwidth? ? [@peer.cycle_buffer / stride, 1].max : 1 }
      end

      def release
        @regions.each(&:close)
        @pinned.each(&:release)
      end

      private

      def aligned(size) = size.fdiv(@peer.cache_line).ceil * @peer.cache_line

      def rooms(access)
        size = @room * @settings.qps
        home = { huge_pages: @settings.huge_pages, cuda: @settings.cuda, dmabuf: @settings.cuda_dmabuf }
        access = [access, *(:relaxed_ordering if @settings.relaxed_ordering)]
        @regions << (region = @pd.reg_mr(@settings.pinned ? pin(size) : size, access:, **home))
        Array.new(@settings.qps) { |index| region.slice(index * @room, @room) }
      end

      # A driver may hand out memory that was used before.
      def pin(size)
        @pinned << (memory = OpenCL.pinned_memory(size))
        memory.tap { memory.write("\0" * size) }
      rescue OpenCL::Error => e
        raise Error, "cannot get #{size} bytes of OpenCL's pinned memory: #{e.message}"
      end
    end
    private_constant :Buffers
  end
end
