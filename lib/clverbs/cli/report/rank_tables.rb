# frozen_string_literal: true

module Clverbs
  module CLI
    module Report
      # The tables that compare a job's ranks.
      module RankTables
        private

        def imbalance
          table("Imbalance across ranks, in exclusive time", @report[:imbalance]) do |row|
            { "Min" => time(row[:min]), "Mean" => time(row[:mean]), "Max" => time(row[:max]),
              "Max/mean" => format("%.2f", row[:ratio]), "Slowest rank" => row[:slowest_rank], "Region" => name(row) }
          end
        end

        def ranks
          table("Time in MPI", @report[:ranks], remark: (least_waiting if @report[:ranks].size > 1)) do |row|
            { "Waiting" => time(row[:waiting]), "Waiting %" => percent(row[:waiting_fraction]),
              "Transferring" => time(row[:transferring]), "Sent" => size(row[:bytes_sent]),
              "Received" => size(row[:bytes_received]), "Rank" => row[:rank] }
          end
        end

        # The rank that holds the others up is the table's last, which a long table does not show.
        def least_waiting
          rows = @report[:ranks]
          mean = rows.sum { |row| row[:waiting] } / rows.size
          "Rank #{rows.last[:rank]} waited least: #{time(rows.last[:waiting])}, against a mean of #{time(mean)}."
        end

        def messages
          table("Point-to-point messages", @report[:messages]) do |row|
            { "Messages" => row[:messages], "Bytes" => size(row[:bytes]), "Ranks" => "#{row[:from]} to #{row[:to]}" }
          end
        end
      end
    end
  end
end
