# frozen_string_literal: true

require "clverbs/cli"
require "shellwords"
require "stringio"

module Docs
  # A line that a page gives to a shell. No shell sees it here: only its first command is ever run.
  class CommandLine
    # `clverbs` where a command can stand, but not as another's operand, as in `gem install clverbs --local`.
    CALL = %r{(?:\A|[|;&('] *|\b(?:mpiexec|mpirun|srun|exec) (?:.* )?|exe/|=\S* )clverbs +([^|;&<>')]+)}
    FEW_RANKS = /\Ampiexec -n [1-4] /

    def initialize(text)
      @text, @comment = text.split(/\s+# /, 2)
    end

    def to_s = @text

    # What the option parser has against the line's calls of clverbs. With --help it parses, and does no more.
    def refusals
      @text.scan(CALL).filter_map do |(arguments)|
        name, *rest = arguments.shellsplit
        err = StringIO.new
        rest.unshift("--help") unless name.start_with?("-", "help")
        status = Clverbs::CLI.run([name, *rest], out: StringIO.new, err:)
        "#{@text}: #{err.string}" unless status.zero?
      end
    end

    # Whether it needs no other machine, and runs clverbs or one of these files. Half of a perftest needs the other.
    def local?(files)
      case first_command.sub(FEW_RANKS, "").shellsplit
      in ["clverbs", "perftest", *rest] then rest.intersect?(%w[--loopback --help])
      in ["clverbs", *] then true
      in ["rake", *] then files.include?("Rakefile")
      in ["ruby", file, *] then files.include?(file)
      else false
      end
    rescue ArgumentError # The quotes close on a later line, so this one is not a command.
      false
    end

    def words = first_command.shellsplit
    def output = @text[/\A[^|;&]*> *(\w[\w.-]*)(?:\s|\z)/, 1]

    # A comment that starts with "exits 1 if" tells of a verdict on the machine, which may go either way.
    def statuses = @comment&.start_with?("exits 1 if") ? [0, 1] : [0]

    private

    def first_command = @text[/\A[^|;&<>]*/]
  end
end
