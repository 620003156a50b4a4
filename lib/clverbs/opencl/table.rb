# frozen_string_literal: true

module OpenCL
  # Reads the files in tables/: one row a line, columns apart by two or more spaces, and comments from `#`.
  module Table
    def self.rows(name)
      lines = File.readlines(File.join(__dir__, "tables", "#{name}.txt"), chomp: true)
      lines.grep_v(/\A\s*(#|\z)/).map { |line| line.split(/ {2,}/) }
    end
  end

  private_constant :Table
end
