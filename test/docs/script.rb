# frozen_string_literal: true

require "ripper"
require_relative "command_line"

module Docs
  # A page's examples as one Ruby program, in which each stands on the line that it has in the page.
  class Script
    PRELUDE = "require #{File.join(__dir__, "witness").dump}; ".freeze
    RDMA = /\bRDMA\b|\bFabric\b|\bclverbs (?:rdma|perftest|fabric)\b|--(?:require|only) rdma/

    # It has the examples that need an RDMA device, or else the others.
    def initialize(page, rdma:)
      @marks = []
      @lines = []
      blocks = page.blocks.reject(&:excuse)
      @files = blocks.select(&:file).to_h { [_1.file, _1.code] }
      @rdma = rdma
      blocks.each { add(_1) }
    end

    # The lines that the Witness must hear from, or else an example was passed over.
    attr_reader :marks

    def empty? = marks.empty?
    def to_s = PRELUDE + @lines.join("\n")

    private

    def ours?(code) = code.match?(RDMA) == @rdma

    def add(block)
      return if block.ruby? && !ours?(block.code)
      return save(block) if block.file
      return @lines[block.line - 1, 0] = ruby(block) if block.ruby?

      block.commands.each { |number, text| command(CommandLine.new(text), number) }
    end

    def save(block)
      code = block.ruby? ? PRELUDE + ruby(block).join("\n") : block.code
      @lines[block.line - 1] = "Docs::Witness.save(#{block.file.dump}, #{code.dump})"
    end

    def command(line, number)
      return unless line.local?(@files.keys)

      file = @files[line.words.first == "rake" ? "Rakefile" : (line.words & @files.keys).first]
      return unless ours?("#{line} #{file}")

      marks << number
      @lines[number - 1] = "Docs::Witness.run(#{[number, line.words, line.output, line.statuses].inspect[1..-2]})"
    end

    # The closing fence becomes a mark, so that an `exit` cannot pass for success.
    def ruby(block)
      lines = block.code.lines(chomp: true)
      Ripper.lex(block.code).each do |(row, column), kind, text|
        claim = text[/\A# *=> *(.*)/, 1] if kind == :on_comment
        next unless claim

        number = marks.push(block.line + row - 1).last
        lines[row - 1] = "Docs::Witness.value(#{number}, #{claim.dump}, (#{lines[row - 1].byteslice(0, column)}))"
      end
      [*lines, "Docs::Witness.reach(#{marks.push(block.line + lines.size).last})"]
    end
  end
end
