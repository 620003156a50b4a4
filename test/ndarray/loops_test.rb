# frozen_string_literal: true

require_relative "cost_case"

# Loops that carry arrays from round to round, with no call of `evaluate`, settle on a few kernels.
class NDArrayLoopsTest < NDArrayCostCase
  TARGETS = Array.new(40) { |i| (i * 7 % 19) + 50.0 }.freeze

  def test_a_loop_that_reads_one_of_its_arrays_settles_on_a_launch_a_round
    first, later = adam_costs(8, 40) { |weights, *| weights.to_a }

    assert_includes 1..4, first[:builds]
    assert_equal({ builds: 0, launches: 40 }, later)
  end

  def test_a_loop_that_reads_all_its_arrays_settles_on_a_launch_a_round
    first, later = adam_costs(8, 40) { |*arrays| arrays.each(&:to_a) }

    assert_includes 1..6, first[:builds]
    assert_equal({ builds: 0, launches: 40 }, later)
  end

  def test_a_loop_that_reads_nothing_settles_on_fewer_launches_than_rounds
    first, later = adam_costs(100, 300) { nil }

    assert_includes 1..100, later[:launches]
    assert_equal 0, later[:builds]
    assert_includes 1..3, first[:builds]
  end

  def test_a_running_total_that_nothing_reads_is_cut_together_with_its_loop
    x, v, energy = [1, 0, 0].map { filled(_1, 40) }
    first, later = [200, 600].map { |rounds| cost { rounds.times { x, v, energy = oscillate(x, v, energy) } } }
    expected = 800.times.reduce([1, 0, 0]) { |state, _| oscillate(*state) }

    assert_values expected.map { [_1] * 40 }, [x, v, energy].map(&:to_a), tolerance: 1e-3
    assert_includes 1..3, first[:builds]
    assert_equal 0, later[:builds]
    assert_includes 1..60, later[:launches]
  end

  def test_a_loop_settles_whose_state_is_larger_than_all_that_it_started_from
    grid = filled(1, 300)[true, :new] * filled(0, 300)
    first, later = [8, 20].map { |rounds| cost { rounds.times { (grid += 1).max } } }

    assert_values [28] * 90_000, grid
    assert_includes 1..8, first[:builds]
    assert_equal 0, later[:builds]
  end

  # The arrays at which the loop is cut are large enough for the means to be computed on their account.
  def test_a_loop_that_keeps_a_mean_from_each_round_takes_few_builds
    x = filled(0, garbage_budget / 32)
    means = []
    spent = cost { 500.times { means << (x = x + 2 - 1).mean(keepdims: true) } }

    assert_values [*1..500], means.map(&:to_a), tolerance: 1e-5
    assert_includes 1..16, spent[:builds]
  end

  def test_the_states_of_a_loop_are_read_backwards_with_few_builds
    x = filled(0, 100)
    states = Array.new(40) { x += 1 }
    spent = cost { assert_values 40.downto(1).map { [_1] * 100 }, states.reverse.map(&:to_a) }

    assert_includes 2..3, spent[:builds]
  end

  def test_chains_that_have_nothing_in_common_are_cut_apart_with_one_kernel
    arrays = Array.new(20) { filled(_1, 100) }
    spent = cost { 230.times { arrays.map! { _1 + 1 } } }

    assert_values [*230...250].map { [_1] * 100 }, arrays.map(&:to_a)
    assert_includes 1..2, spent[:builds]
    assert_equal 0, spent[:launches] % 20
  end

  def test_a_chain_of_100_000_operations_takes_few_kernels_and_little_memory
    x = filled(0, 1000)
    spent = cost do
      100_000.times { x += 1 }

      assert_equal [100_000] * 1000, x.to_a
    end
    GC.start

    assert_includes 1..4, spent[:builds]
    assert_includes 1..2000, spent[:launches]
    assert_operator pool.lent_bytes, :<, 20 * 4000
  end

  # A fiber has the smallest stack, which a drop that recursed once for each operation would overflow.
  isolated "a chain of 100,000 operations can be dropped unread" do
    out_of_reach do
      x = filled(0, 1000)
      100_000.times { x += 1 }
    end
    Fiber.new { 2.times { GC.start } }.resume

    assert_equal 0, pool.lent_bytes
  end

  private

  # What each stretch of so many rounds costs. The block is given the three arrays after each round.
  def adam_costs(*stretches)
    targets = upload(TARGETS)
    state = Array.new(3) { filled(0, TARGETS.size) }
    round = 0
    costs = stretches.map do |rounds|
      cost { rounds.times { yield(*(state = adam(*state, targets, round += 1, &:sqrt))) } }
    end

    assert_values plain_adam(round), state.map(&:to_a), tolerance: 1e-4
    costs
  end

  def oscillate(place, speed, energy)
    speed -= 0.01 * place
    [place + (0.01 * speed), speed, energy + (speed * speed)]
  end

  def plain_adam(rounds)
    TARGETS.map do |target|
      (1..rounds).reduce([0, 0, 0]) { |state, round| adam(*state, target, round) { Math.sqrt(_1) } }
    end.transpose
  end

  # Of arrays or of numbers. The block takes a square root.
  def adam(weight, mean, variance, target, round)
    gradient = weight - target
    mean = (0.9 * mean) + (0.1 * gradient)
    variance = (0.999 * variance) + (0.001 * gradient * gradient)
    step = mean / (1 - (0.9**round)) / (yield(variance / (1 - (0.999**round))) + 1e-8)
    [weight - (0.01 * step), mean, variance]
  end
end
