# frozen_string_literal: true

require "verbs/connection_case"
require "clverbs/cli/perftest_command"
require "stringio"

# The base of the tests that run `clverbs perftest`. They run it in this process: Ruby is slow to start in the guest.
class PerftestCommandCase < ConnectionCase
  # How an end finished.
  Ending = Struct.new(:status, :stdout, :stderr) do
    def rows = stdout.scan(/^ \d+ .*/).map(&:split)
    def sizes = rows.map { |row| Integer(row[0]) }
    def iterations = rows.map { |row| Integer(row[1]) }
    def to_s = "status #{status.inspect}\n#{stdout}#{stderr}"
  end

  private

  def perftest(*arguments, out: StringIO.new, err: StringIO.new)
    Ending.new(Clverbs::CLI.run(["perftest", *arguments.map(&:to_s)], out:, err:), out.string, err.string)
  end

  def succeeded(ending) = ending.tap { assert_equal 0, ending.status, ending.to_s }
end
