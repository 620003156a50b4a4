# frozen_string_literal: true

require "test_helper"

class EnvironmentTest < ClverbsTest
  NAME = "CLVERBS_EXAMPLE"

  def test_a_choice_ignores_spaces_and_letter_case
    assert_equal(%w[cpu gpu gpu], ["cpu", " GPU ", "\tGpu\n"].map { |value| choice(value) })
  end

  def test_an_empty_variable_is_as_an_unset_one
    [nil, "", "  "].each do |value|
      assert_nil choice(value)
      assert_nil switch(value)
    end
  end

  def test_a_switch_takes_the_usual_words
    assert_equal([true] * 4, ["1", "ON", " true", "Yes "].map { |value| switch(value) })
    assert_equal([false] * 4, ["0", "Off", " FALSE", "no "].map { |value| switch(value) })
  end

  def test_a_value_that_means_nothing_is_named_with_those_that_do
    assert_equal 'CLVERBS_EXAMPLE is "TPU". Set it to cpu or gpu, or unset it.',
                 assert_raises(ArgumentError) { choice("TPU") }.message
    assert_match(/is "\\xFF\\e"\. Set it to 1, 0, on, off/, assert_raises(ArgumentError) { switch("\xFF\e") }.message)
  end

  def test_the_core_reads_its_variables_in_the_same_way
    with_env("CLVERBS_SHARED_EVENTS" => "1") do
      assert_error(ArgumentError, "CLVERBS_SHARED_EVENTS", "always") do
        queue
      end
    end
    with_env("CLVERBS_SHARED_EVENTS" => " Never ") { assert_predicate queue.enqueue_marker.wait, :complete? }
  end

  private

  def choice(value) = with_env(NAME => value) { Clverbs::Environment.choice(NAME, %w[cpu gpu]) }
  def switch(value) = with_env(NAME => value) { Clverbs::Environment.switch(NAME) }
end
