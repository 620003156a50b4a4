# frozen_string_literal: true

module OpenCL
  # The lines of some OpenCL C, by the file's name and the line's number that a compiler gives them.
  class SourceLines
    DIRECTIVE = /\A\s*#\s*line\s+(?<number>\d+)(?:\s+"(?<name>(?:[^"\\]|\\.)*)")?/
    private_constant :DIRECTIVE

    # `texts` has the source of each file, by its name.
    def initialize(texts)
      @lines = {}
      @renamed = {}
      texts.each { |name, text| add(Clverbs::Text.utf8(name), text) }
    end

    # The line's bytes. Nil if there is no such line, or if `#line` has given its number to lines that differ.
    def [](name, number)
      lines = @lines.fetch([name, number], []).uniq
      lines.first if lines.size == 1
    end

    # The name and number that `#line` gives to a line of a text, counted from its start.
    def renamed(name, number) = @renamed.fetch([name, number], [name, number])

    private

    def add(file, text)
      name = file
      number = 0
      text.b.split(/\r\n?|\n/).each.with_index(1) do |line, count|
        (@lines[@renamed[[file, count]] = [name, number += 1]] ||= []) << line
        directive = DIRECTIVE.match(line) or next
        number = directive[:number].to_i - 1
        name = Clverbs::Text.utf8(directive[:name].gsub(/\\(.)/, '\1')) if directive[:name]
      end
    end
  end
end
