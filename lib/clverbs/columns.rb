# frozen_string_literal: true

module Clverbs
  # Lays out every table that the gem prints, but for those that copy clinfo's and perftest's.
  module Columns # :nodoc: all
    # A line for each row of cells. The columns whose indexes are among `right` are set to the right, and each is at
    # least as wide as `widths` says. The last is not padded.
    def self.lines(rows, gap: "  ", right: [], widths: [])
      sizes = rows.transpose[..-2].zip(widths).map { |cells, least| [least.to_i, *cells.map { _1.to_s.size }].max }
      rows.map do |cells|
        cells.each_with_index.map do |cell, index|
          cell.to_s.public_send(right.include?(index) ? :rjust : :ljust, sizes.fetch(index, 0))
        end.join(gap)
      end
    end
  end
end
