# frozen_string_literal: true

module RDMA
  module Perftest
    # Checks, between two of ours, that the bytes that arrive are those that left. It works before and after the
    # traffic of each size, so it costs the measurement nothing, and sees the last message in each place of the buffer.
    class Verifier
      # What a compare-and-swap puts in place of zero.
      SWAPPED = 0x0123_4567_89ab_cdef
      VERDICT = 200

      def initialize(settings, endpoint, peer)
        @settings = settings
        @endpoint = endpoint
        @peer = peer
        @buffers = endpoint.buffers
        @origins, @arrivals = [@buffers.locals, @buffers.targets].rotate(settings.verb == :read ? 1 : 0)
      end

      # The block is the traffic of `size`. Data that is wrong raises an Error at both ends.
      def around(size)
        fill(size) unless @settings.verb == :atomic
        @peer.barrier
        result = yield
        @peer.barrier
        share(first_fault(size))
        result
      end

      private

      # It differs by run, direction and size, so that nothing stale passes.
      def message(key, size) = Random.new((size << 24) | key.psn).bytes(size)

      # Where in a room the messages lie.
      def offsets(size)
        places, stride = @buffers.cycle(size).values_at(:places, :stride)
        Array.new(places) { |place| place * stride }
      end

      def fill(size)
        bytes = message(@endpoint.keys.first, size)
        @origins.product(offsets(size)) { |room, offset| room.write(bytes, offset:) }
      end

      def first_fault(size)
        @arrivals.each_with_index.to_a.product(expectations(size)) do |(room, index), (offset, expected)|
          found = room.read(expected.bytesize, offset: offset + @buffers.header)
          next if found == expected

          at = (0..).find { |byte| found.getbyte(byte) != expected.getbyte(byte) }
          return "byte #{at} of a #{size}-byte message on queue pair #{index + 1} of #{@settings.qps} is " \
                 "#{found.getbyte(at)}, not #{expected.getbyte(at)}"
        end
        nil
      end

      # Each offset with what must be there. A timed run is sure to have reached only the first.
      def expectations(size)
        all = offsets(size)
        reached = all.first(@settings.iters || 1)
        return reached.map.with_index { |offset, place| [offset, word(place, all.size)] } if @settings.verb == :atomic

        bytes = message(@peer.keys.first, size)
        # Its last byte counts the messages.
        bytes[-1] = [@settings.iters].compact.pack("C*") if @settings.test == :write_lat
        reached.product([bytes])
      end

      def word(place, places)
        [@settings.atomic_type == :compare_swap ? SWAPPED : (@settings.iters - place).fdiv(places).ceil].pack("Q")
      end

      def share(fault)
        theirs = @peer.exchange([fault.to_s].pack("a#{VERDICT}"), "its verdict").unpack1("Z*")
        raise Error, "verify failed: the data arrived wrong at this end: #{fault}" if fault
        raise Error, "verify failed: the data arrived wrong at the peer: #{theirs.dump[1..-2]}" unless theirs.empty?
      end
    end
    private_constant :Verifier
  end
end
