# frozen_string_literal: true

require_relative "mpi_case"
require "digest"

# Each gives one process's answer on any number of ranks, even on more than it has rows.
class MPIExamplesTest < MPICase
  HEAT = "#{ROOT}/examples/heat_equation.rb".freeze
  TRAINING = "#{ROOT}/examples/data_parallel_training.rb".freeze

  def test_one_process_spreads_heat_as_plain_ruby_does
    plate = Array.new(8) { [100.0, *[0.0] * 7] }
    5.times do
      old = plate.map(&:dup)
      [*1..6].product([*1..6]) do |y, x|
        plate[y][x] = (old[y - 1][x] + old[y + 1][x] + old[y][x - 1] + old[y][x + 1]) / 4
      end
    end

    assert_includes alone(HEAT, "8", "5"), Digest::SHA256.hexdigest(plate.flatten.pack("f*"))[0, 16]
  end

  under_each "heat" do |mpi|
    { 2 => %w[8 5], 3 => %w[8 5], 4 => %w[3 2] }.each do |ranks, arguments|
      assert_equal alone(HEAT, *arguments), output(launch(mpi, ranks, HEAT, *arguments))
    end
  end

  under_each "training" do |mpi|
    ranks, *arguments = mpi == "mpich" ? [2, "301", "400"] : [3, "2", "5"]
    expected, actual = [alone(TRAINING, *arguments), output(launch(mpi, ranks, TRAINING, *arguments))]
                       .map { |text| text.scan(/\d\.\d+/).map(&:to_f) }

    assert_in_delta expected.first, actual.first, 1e-4
    assert_operator actual.last, :>, 0.85
  end

  private

  def alone(...) = output(run_ruby(...))
  def output(outcome) = outcome.tap { assert_success _1 }.stdout
end
