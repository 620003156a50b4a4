# frozen_string_literal: true

require_relative "mpi_case"

# Whatever goes wrong on one rank, the job ends, and says why.
class MPIFailuresTest < MPICase
  under_each "an uncaught exception ends the others' waits" do |mpi|
    outcome = run_ranks(mpi, 3, <<~RUBY)
      raise "no data for me" if world.rank == 1
      world.rank.zero? ? world.recv(from: 1) : world.barrier
    RUBY

    assert_failed outcome, "no data for me", "rank 1 of 3 exited with status 1"
  end

  under_each "a failure in a test runner's at_exit ends the job" do |mpi|
    outcome = launch(mpi, 2, "-rclverbs", "-e", <<~RUBY)
      at_exit { Clverbs::MPI.world.then { _1.barrier || _1.rank.zero? ? _1.recv(from: 1) : exit(7) } }
      Clverbs::MPI.world
    RUBY

    assert_failed outcome, "rank 1 of 2 exited with status 7"
  end

  under_each "the script keeps its signals" do |mpi|
    outcome = run_ranks(mpi, 2, "puts %w[HUP TERM USR1 USR2].map { trap(_1, nil) }.uniq")

    assert_equal "DEFAULT\nDEFAULT\n", outcome.stdout, outcome.to_s
  end

  under_each "a signal ends a rank that waits for the others to start" do |mpi|
    outcome = launch(mpi, 2, "-rclverbs", "-e", <<~RUBY)
      if Clverbs::Rank.from.rank.zero?
        Thread.new { sleep(1) && Process.kill(:TERM, Process.pid) }
        Clverbs::MPI.world
      end
      sleep 20
      puts "left waiting"
      $stdout.flush
      Process.kill(:KILL, Process.pid)
    RUBY

    assert_failed outcome, /signal 15|Terminated/
    refute_includes outcome.stdout, "left waiting"
  end

  under_each "a trap that is set before MPI starts is kept" do |mpi|
    outcome = launch(mpi, 2, "-rclverbs", "-e", <<~RUBY)
      own = proc {}
      trap("TERM", own)
      Clverbs::MPI.world
      puts "\#{trap("TERM", nil) == own}\n"
    RUBY

    assert_equal "true\ntrue\n", outcome.stdout, outcome.to_s
  end

  under_each "a killed rank ends the job" do |mpi|
    outcome = run_ranks(mpi, 3, <<~RUBY)
      world.barrier
      Process.kill(:KILL, Process.pid) if world.rank == 2
      world.allreduce("x" * 4_000_000, type: :int)
      puts "went on"
    RUBY

    assert_failed outcome, /signal 9|Killed/
    refute_includes outcome.stdout, "went on"
  end

  under_each "a rank that has ended is named by those that wait for it" do |mpi|
    outcome = run_ranks(mpi, 2, "world.allreduce(1) if world.rank.zero?")

    assert_failed outcome, "rank 0 is at allreduce(:sum) of a number, but rank 1 is at the end of its script"
  end

  under_each "an interrupted call keeps its memory and its communicator refuses more" do |mpi|
    outcome = run_ranks(mpi, 2, <<~RUBY)
      require "timeout"
      parts = Array.new(2) { world.split(0) }
      if world.rank.zero?
        [-> { parts[0].barrier }, -> { parts[1].send("ab" * 500_000, to: 1) }].zip(parts) do |call, part|
          Timeout.timeout(0.3, &->(_) { call.() }) rescue puts $!.class
          part.barrier rescue puts $!.message
        end
        GC.start
        Array.new(50) { "z" * 1_000_000 }
      end
      world.barrier
      puts "intact" if world.rank == 1 && parts[1].recv(from: 0) == "ab" * 500_000
      world.barrier
    RUBY

    assert_failed outcome, /(Timeout::Error\n.*cut short.*\n){2}/, "intact",
                  "rank 0 of 2 ended with an MPI call cut short"
  end

  under_each "a timeout loses no number though its sender stalls" do |mpi|
    outcome = run_ranks(mpi, 2, <<~RUBY)
      require "timeout"
      world.instance_variable_get(:@channel).define_singleton_method(:exchange) { |*all| sleep(0.4) && super(*all) }
      [2**70, 0.5, "a".encode("UTF-16LE")].each do |value|
        next world.send(value, to: 0) if world.rank == 1

        p Timeout.timeout(0.1) { world.recv(from: 1) }
      rescue Timeout::Error
        retry
      end
    RUBY

    assert_equal %(#{2**70}\n0.5\n"a"\n), outcome.stdout, outcome.to_s
  end

  under_each "a timeout loses no array that its sender is still computing" do |mpi|
    outcome = run_ranks(mpi, 2, <<~RUBY)
      require "timeout"
      array = OpenCL.array([1, 2], type: :int)
      (array * 3).wait
      world.barrier
      if world.rank == 1
        gate = OpenCL.context.create_user_event
        OpenCL.context.queue.enqueue_barrier(gate)
        Thread.new { world.recv(from: 0, tag: 1) && gate.set_status(OpenCL::COMPLETE) }
        world.send(array * 3, to: 0)
      else
        Timeout.timeout(0.5) { world.recv(from: 1) } rescue world.send("go on", to: 1, tag: 1)
        p world.recv(from: 1).to_a
      end
    RUBY

    assert_equal "[3, 6]\n", outcome.stdout, outcome.to_s
  end

  under_each "an error of MPI's is an exception" do |mpi|
    outcome = run_ranks(mpi, 2, <<~RUBY)
      channel = world.instance_variable_get(:@channel)
      channel.exchange([["12345678", 0, 8], 0, 20_000], nil) if world.rank == 1
      channel.exchange(nil, [[+"1234", 0, 4], 1, 20_000]) if world.rank.zero?
    RUBY

    assert_failed outcome, /MPI_\w+ failed: .*truncat.*/i, "Clverbs::MPI::Error"
  end

  def test_a_split_too_many_leaves_its_parent_usable
    outcome = run_ranks("mpich", 2, <<~RUBY)
      parts = []
      loop { parts << world.split(0) } rescue warn $!.message
      parts.each(&:close)
      puts world.split(0).allreduce(world.rank + 1)
    RUBY

    assert_success outcome
    assert_includes outcome.stderr, "Too many communicators"
    assert_equal %w[3 3], outcome.stdout.split.join.chars
  end

  under_each "a block that is too thin for its halo is refused" do |mpi|
    outcome = run_ranks(mpi, 2, "world.exchange_halos(OpenCL::NDArray.zeros(world.rank.zero? ? 9 : 3), width: 2)")

    assert_failed outcome, "rank 1's 3 rows are no block for a halo of 2"
  end

  under_each "the other launcher's library is refused" do |mpi|
    other = (LAUNCHERS.keys - [mpi]).first
    need_program LAUNCHERS[other].first
    outcome = run_ranks(mpi, 2, "puts :started", env: { "CLVERBS_MPI" => other })

    assert_failed outcome, /the launcher started rank \d of 2, but \S+ made it rank 0 of 1/, "CLVERBS_MPI"
    refute_includes outcome.stdout, "started"
  end

  def test_a_launcher_that_tells_only_the_rank_makes_no_silent_world_of_one
    need_program "mpiexec.hydra"

    assert_failed world_in("ALPS_APP_PE" => "1"), "the launcher started rank 1, but"
  end

  def test_a_library_that_is_missing_or_is_no_mpi_is_named
    assert_failed world_in("CLVERBS_MPI" => "/no/libmpi.so"), "/no/libmpi.so", "apt install", "UnavailableError"
    assert_failed world_in("CLVERBS_MPI" => "libm.so.6"), "libm.so.6 has neither MPICH's ABI nor Open MPI's"
  end

  def test_a_batch_script_is_a_world_of_one
    assert_equal "#<Clverbs::MPI::Communicator rank 0 of 1>\n",
                 world_in("SLURM_PROCID" => "0", "SLURM_NTASKS" => "4").stdout
  end

  private

  def world_in(env) = run_ruby("-rclverbs", "-e", "p Clverbs::MPI.world", env:)

  def assert_failed(outcome, *mentions)
    refute_nil outcome.status, outcome.to_s
    refute_predicate outcome.status, :success?, outcome.to_s
    assert_mentions outcome.stdout + outcome.stderr, *mentions
  end
end
