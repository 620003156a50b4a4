# frozen_string_literal: true

module OpenCL
  # Rewrites a compiler's log so that it speaks of the script's own text, in the same way for every driver.
  class BuildLog
    SOURCE = "source"

    # What drivers call a program's source: PoCL, AMD, NVIDIA, Oclgrind and rusticl, and Intel.
    DRIVERS_NAME = %r{\A(?:.*/tempfile[-_][-\w]+\.cl|.*/input/CompileSource|<kernel>|(?:\./)?input\.cl|\d+)\z}

    PLACE = /(?<file>.+?):(?<line>\d+):(?<column>\d+)/
    SEVERITY = /(?<severity>(?:fatal )?error|warning|note)/
    # PoCL puts the severity first, and gives a second place for what came out of a macro.
    DIAGNOSTIC = /\A(?:#{SEVERITY}: #{PLACE}(?: <Spelling=(?<macro>.+?:\d+:\d+)>)?|#{PLACE}: #{SEVERITY}): (?<words>.*)/
    INCLUSION = /\A(?<lead>In file included from )(?<file>.+)(?<rest>:\d+:)\z/
    CARET = /\A[\s|~]*\^[\s~]*\z/

    private_constant :SOURCE, :DRIVERS_NAME, :PLACE, :SEVERITY, :DIAGNOSTIC, :INCLUSION, :CARET

    # `headers` has the source of each input header, by the name that `#include` uses.
    def initialize(source, headers = {})
      @headers = headers.keys.map { |name| Clverbs::Text.utf8(name) }.sort_by { |name| -name.size }
      @lines = SourceLines.new(headers.merge(SOURCE => source))
    end

    # The error of a failed build again, with its log rewritten.
    def explain(error)
      log = rewrite(error.log)
      error.class.new(error.message.sub(error.log) { log }, log:)
    end

    def rewrite(log)
      lines = log.lines(chomp: true)
      lines.each_with_index.flat_map do |line, index|
        case line
        when DIAGNOSTIC then diagnostic(Regexp.last_match, quoted: CARET.match?(lines[index + 2]))
        when INCLUSION then Regexp.last_match.then { |match| "#{match[:lead]}#{own_name(match[:file])}#{match[:rest]}" }
        else line
        end
      end.join("\n")
    end

    private

    # Most compilers have `quoted` the line themselves.
    def diagnostic(match, quoted:)
      name, number, column = place(match)
      heading = "#{name}:#{number}:#{column}: #{match[:severity]}: #{match[:words]}"
      return heading if quoted

      [heading, *quotation(@lines[name, number] || included_line(name, number), column), *macro(match)]
    end

    def macro(match)
      return unless match[:macro]

      name, number, column = place(/\A#{PLACE}\z/o.match(match[:macro]))
      return if place(match).first(2) == [name, number] || !@lines[name, number]

      ["#{name}:#{number}:#{column}: note: expanded from here", *quotation(@lines[name, number], column)]
    end

    # NVIDIA's compiler and Oclgrind ignore `#line`.
    def place(match)
      line = [own_name(match[:file]), match[:line].to_i]
      [*(%w[<kernel> input.cl].include?(match[:file]) ? @lines.renamed(*line) : line), match[:column].to_i]
    end

    # A driver puts the input headers in a folder of its own.
    def own_name(file)
      return SOURCE if DRIVERS_NAME.match?(file)

      @headers.find { |name| file.end_with?("/#{name}") } || file
    end

    def included_line(path, number)
      text = Clverbs::Text.read(path) if File.file?(path) && File.readable?(path)
      SourceLines.new(path => text)[path, number] if text
    end

    # A column counts bytes, and the caret must stand under a character.
    def quotation(line, column)
      return unless line

      lead = Clverbs::Text.printable(line.byteslice(0, [column - 1, 0].max))
      [Clverbs::Text.printable(line), "#{lead.tr("^\t", " ")}^"]
    end
  end
end
