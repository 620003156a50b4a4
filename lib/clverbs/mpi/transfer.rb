# frozen_string_literal: true

module Clverbs
  module MPI
    # Carries a Payload to a new value, a piece at a time. A rank may take part on either side, on both, or on neither.
    class Transfer
      # Stands for the side that a rank does not have.
      module Absent
        def self.take(_piece) = yield(nil)
        def self.fill(_piece) = yield(nil)
      end

      # `payload` is sent as the `sent` pieces, and the `received` pieces make a value of that `layout`, perhaps `into`
      # a String.
      def initialize(payload: nil, sent: [], layout: nil, received: [], context: nil, into: nil)
        @payload = payload
        @sent = sent
        @layout = layout
        @received = received
        @into = into
        @context = context || payload&.context
      end

      # Yields the memory of each round's two pieces, or nil for one that it lacks, and then the pieces themselves.
      # Gives the value that was received, or nil.
      def run(&)
        return with_source(Absent, &).then { nil } unless @layout

        Payload.receive(@layout, @context, @into) { |target| with_source(target, &) }
      end

      private

      def with_source(target, &)
        return rounds(Absent, target, &) unless @payload

        @payload.send_as(@sent) { |source| rounds(source, target, &) }
      end

      def rounds(source, target)
        [@sent.size, @received.size].max.times do |round|
          sent = @sent[round]
          received = @received[round]
          (sent ? source : Absent).take(sent) do |from|
            (received ? target : Absent).fill(received) { |to| yield from, to, sent, received }
          end
        end
      end
    end
  end
end
