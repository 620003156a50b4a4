# frozen_string_literal: true

require_relative "mpi_case"

class MPIRanksTest < MPICase
  ON_RANKS = "#{__dir__}/on_ranks.rb".freeze

  def test_without_a_launcher_there_is_a_world_of_one_that_loads_no_mpi
    check = 'Minitest.after_run { abort "MPI was loaded" if File.read("/proc/self/maps").include?("libmpi") }'

    assert_ranks_pass 1, run_ruby("-r", ON_RANKS, "-e", check)
  end

  [1, 2, 3].each do |ranks|
    # A job of one rank loads MPI only if it is named.
    under_each "#{ranks} ranks" do |mpi|
      assert_ranks_pass ranks, launch(mpi, ranks, ON_RANKS, env: { "CLVERBS_MPI" => (mpi if ranks == 1) })
    end
  end

  private

  def assert_ranks_pass(ranks, outcome)
    assert_success outcome
    assert_equal ranks, outcome.stdout.scan(/\d\d runs, \d+ assertions, 0 failures, 0 errors/).size, outcome.to_s
  end
end
