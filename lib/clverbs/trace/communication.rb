# frozen_string_literal: true

module Clverbs
  module Trace
    # The report's tables about MPI. Each process keeps its own totals, so they need no trace and no common clock.
    class Communication
      def initialize(processes)
        @processes = processes.select { |process| process[:mpi] }
      end

      def ranks = @processes.map { |process| totals(process) }.sort_by { |row| [-row[:waiting], row[:rank]] }

      # Both ends count a pair's messages. The one that saw more is believed, since the other may have been killed.
      def messages
        counts = @processes.flat_map { |process| pairs(process) }.select { |row| row[:messages].positive? }
        rows = counts.group_by { |row| row.values_at(:from, :to) }.map { |_, ends| ends.max_by { _1[:messages] } }
        rows.sort_by { |row| [-row[:bytes], row[:from], row[:to]] }
      end

      private

      def totals(process)
        waiting, transferring, peers, collectives = process[:mpi].values_at(*%i[waiting transferring peers collectives])
        bytes = ->(way) { (peers + collectives).sum { |_, traffic| traffic.dig(way, :bytes) } }
        { rank: process.dig(:origin, :rank), waiting: waiting / 1e9, transferring: transferring / 1e9,
          waiting_fraction: waiting.fdiv([process[:duration], 1].max),
          bytes_sent: bytes[:sent], bytes_received: bytes[:received] }
      end

      def pairs(process)
        rank = process.dig(:origin, :rank)
        process.dig(:mpi, :peers).flat_map do |peer, traffic|
          [pair(rank, peer, traffic[:sent]), pair(peer, rank, traffic[:received])]
        end
      end

      def pair(from, to, sizes) = { from:, to:, messages: sizes[:count], bytes: sizes[:bytes] }
    end
    private_constant :Communication
  end
end
