# frozen_string_literal: true

module Clverbs
  class Burn
    # The host's side of error_log.cl: the wrong words that one test has found since the burn began.
    class ErrorLog
      LISTED = 16
      HEADER_BYTES = 16
      ENTRY_BYTES = 24
      BYTES = HEADER_BYTES + (LISTED * ENTRY_BYTES)

      # How many words were wrong in the :memory or the :arithmetic `test`, and the first of them.
      Findings = Struct.new(:test, :total, :listed)

      # A read of the log that is on its way.
      Reading = Struct.new(:log, :event, :host, :launches) do
        def wait
          event.wait
          log.decode(host, launches)
        end
      end

      # The program in burn/`name`.cl, whose kernels compare vectors of so many `lanes`.
      def self.build(context, name, lanes, **macros)
        macros = { LISTED:, LANES: lanes, WORDS: "uint#{lanes if lanes > 1}", **macros }
        source = ["error_log", name].map { |file| File.read("#{__dir__}/#{file}.cl") }.join
        context.build(source, options: macros.map { |macro, value| "-D #{macro}=#{value}" })
      end

      attr_reader :buffer

      # The block turns a word's position into the fields that say where it is.
      def initialize(context, test, &locate)
        @test = test
        @locate = locate
        @buffer = context.buffer(count: BYTES, type: :uchar)
        # A read into ordinary memory may block until the queue is empty.
        @hosts = Array.new(Pipeline::DEPTH + 1) { context.pinned_memory(BYTES) }
        @launches = 0
      end

      def count_launch = @launches += 1

      def enqueue_read(queue)
        host = @hosts.rotate!.first
        Reading.new(self, queue.enqueue_read_buffer(buffer, host), host, @launches)
      end

      def decode(host, launches)
        bytes = host.read
        ran, listed, low, high = bytes.unpack("L4")
        if ran != launches % (1 << 32)
          raise OpenCL::Error, "of #{launches} launches that check the #{@test}, it ran #{ran}, and gave no error"
        end

        Findings.new(@test, (high << 32) + low, Array.new([listed, LISTED].min) { |slot| entry(bytes, slot) })
      end

      private

      def entry(bytes, slot)
        position, pass, expected, found = bytes.unpack("QL3", offset: HEADER_BYTES + (slot * ENTRY_BYTES))
        { **@locate.call(position), pass:, expected: format("0x%08x", expected), found: format("0x%08x", found) }
      end
    end
    private_constant :ErrorLog
  end
end
