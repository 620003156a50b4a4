# frozen_string_literal: true

require_relative "fabric_case"

class FabricScheduleTest < FabricCase
  def test_1024_ranks_all_meet_in_1023_rounds_of_disjoint_pairs
    assert_tournament 1024, rounds: 1023
  end

  def test_an_odd_number_takes_one_round_more
    { 2 => 1, 3 => 3, 4 => 3, 5 => 5, 6 => 5, 33 => 33 }.each { |size, rounds| assert_tournament size, rounds: }
  end

  private

  def assert_tournament(size, rounds:)
    schedule = part(:Schedule).new(size)
    table = Array.new(size) { |rank| Array.new(schedule.rounds) { |round| schedule.partner(rank, round) } }

    assert_equal rounds, schedule.rounds
    table.each_with_index do |partners, rank|
      assert_equal [*0...size] - [rank], partners.compact.sort
      assert(partners.each_with_index.all? { |other, round| other.nil? || table[other][round] == rank })
    end
  end
end
