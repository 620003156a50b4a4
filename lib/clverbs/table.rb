# frozen_string_literal: true

module Clverbs
  # Reads the tables in a folder: one row a line, columns apart by spaces, and comments from `#`.
  class Table # :nodoc: all
    def initialize(folder)
      @folder = folder
    end

    # With a number of `columns`, the last takes the rest of the line.
    def rows(name, columns = 0) = split(read(name), columns)

    # The rows of each paragraph.
    def sections(name) = read(name).split("\n\n").map { |text| split(text, 0) }.reject(&:empty?)

    private

    def read(name) = File.read("#{@folder}/#{name}.txt")

    def split(text, columns)
      text.split("\n").filter_map { |line| line.split(" ", columns) unless line.start_with?("#") }
    end
  end
end
