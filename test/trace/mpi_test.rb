# frozen_string_literal: true

require "mpi/mpi_case"
require "trace/export_case"
require_relative "timeline"

# Recordings of real ranks, as the report and other projects' readers see them.
# A short String travels with one byte more.
class TraceMPITest < ExportCase
  SCRIPT = File.join(ROOT, "test/support/measured_messages.rb")
  LATE = 1.0
  # From, to, communicator, tag and bytes of the script's messages.
  MESSAGES = [[2, 0, "MPI_COMM_WORLD", 1, 5], [2, 0, "MPI_COMM_WORLD.1", 3, 50],
              *[[0, 1], [1, 2], [2, 0]].map { [*_1, "MPI_COMM_WORLD", 2, 100] } * 4].sort.freeze
  PAIRS = [{ from: 2, to: 0, messages: 6, bytes: 455 }, { from: 0, to: 1, messages: 4, bytes: 400 },
           { from: 1, to: 2, messages: 4, bytes: 400 }].freeze

  def test_a_profile_alone_shows_the_late_rank_and_the_messages_whatever_the_filter
    File.write(scratch("filter"), "SCOREP_REGION_NAMES_BEGIN EXCLUDE * SCOREP_REGION_NAMES_END")
    report = Trace::Report.new(record("openmpi", 3, "--filter", scratch("filter"), SCRIPT, LATE.to_s))
    waiting = report.ranks.to_h { _1.values_at(:rank, :waiting) }

    assert_operator waiting[0] - waiting[2], :>, LATE
    assert_operator waiting[1] - waiting[2], :>, LATE
    assert_equal PAIRS, report.messages
    assert_equal(*%i[bytes_sent bytes_received].map { |way| report.ranks.sum { _1[way] } })
  end

  def test_the_trace_has_the_profiles_visits_and_times
    3.times do |rank|
      trace = Timeline.new("#{traced}/rank-#{rank}")

      assert_equal(trace.profiled,
                   trace.visits.group_by { [_1.location, _1.path] }.transform_values { [_1.size, _1.sum(&:time)] })
    end
  end

  def test_otf2_has_both_ends_of_each_message_in_its_communicators_ranks
    trace = read_back(traced, :otf2)
    ends = lambda do |kind, peer|
      events_of_kind(trace, kind).map do |event|
        other = trace[:communicators].fetch(event[:communicator].to_sym).fetch(event[peer])
        [rank_of(event[:group]), rank_of(other), *event.values_at(:communicator, :msg_tag, :msg_length)]
      end
    end

    assert_equal MESSAGES, ends.call("MpiSend", :receiver).sort
    assert_equal MESSAGES, ends.call("MpiRecv", :sender).map { |to, from, *rest| [from, to, *rest] }.sort
  end

  def test_otf2_has_each_collective_inside_its_call
    dump = otf2_print(exported(traced, :otf2))
    events = read_back(traced, :otf2)[:locations].flat_map { _1[:events] }
    kinds = events.reject { _1[:region] == "(waiting for the GVL)" }.map { _1[:kind] }.join(" ")

    assert_match(/Name: "MPI_Bcast".*Role: COLL_ONE2ALL, Paradigm: "?MPI/, dump)
    assert_match(/Operation: BCAST, .*Root: 1 .*Sent: 16000, Received: 0/, dump)
    assert_equal 3, dump.scan(/Operation: ALLREDUCE, .*Sent: 4000, Received: 4000/).size
    assert_equal 3, dump.scan("Operation: CREATE_HANDLE").size
    refute_includes kinds.gsub("Enter MpiCollectiveBegin MpiCollectiveEnd Leave", ""), "Collective"
  end

  def test_perfetto_has_an_arrow_from_each_send_to_its_receive
    events = read_back(traced, :perfetto)
    ranks = events.select { _1[:name] == "process_name" }.to_h { [_1[:pid], rank_of(_1.dig(:args, :name))] }
    arrows = message_arrows(traced)

    assert_equal MESSAGES.map { _1.first(2) }, arrows.map { |ends| ends.map { ranks[_1[:pid]] } }.sort
    arrows.each do |start, finish|
      assert_operator start[:ts], :<=, finish[:ts]
      assert_equal %w[MPI_Send MPI_Recv], [call_around(start, events), call_around(finish, events)]
    end
  end

  def test_cube_has_the_bytes_of_each_call_path_and_rank
    rows = read_back(traced, :cube)[:rows].to_h { [_1[:path].last(2), _1.values_at(:bytes_sent, :bytes_received)] }

    assert_equal [[400] * 3, [0] * 3], rows[%w[ring MPI_Send]]
    assert_equal [[0] * 3, [400] * 3], rows[%w[ring MPI_Recv]]
    assert_equal [[4000] * 3, [4000] * 3], rows[%w[allreduce MPI_Allreduce]]
  end

  def test_tau_has_the_calls_in_their_group_and_the_sizes_of_messages
    calls = read_back(traced, :tau).select { _1[:path].last(2) == %w[ring MPI_Send] }.map { _1[:calls] }
    profile = File.read("#{exported(traced, :tau)}/profile.2.0.0")

    assert_equal [4] * 3, calls
    assert_match(/^"MPI_Send" 6 \d+ .* GROUP="MPI"/, profile)
    assert_match(/^"Message size sent to node 0" 6 100 5 75\.83\d* 42525$/, profile)
  end

  def test_each_collective_counts_the_bytes_for_and_from_the_other_ranks
    folder = record_script(3, <<~RUBY)
      rows = ->(count) { ([7] * count).pack("l*") }
      world.scatter(world.rank.zero? ? rows[3001] : nil, type: :int)
      world.reduce(rows[10], :sum, root: 2, type: :int)
      world.broadcast(world.rank == 1 ? rows[25] : nil, root: 1)
      world.gather(rows[1000 * (world.rank + 1)], root: 1, type: :int)
      world.alltoall(rows[3000], type: :int)
      world.allgather(rows[1000 * (world.rank + 1)], type: :int)
      world.allreduce(world.rank)
    RUBY
    # Those that come before a call's last carry its layout and its counts.
    found = events_of_kind(read_back(folder, :otf2), "MpiCollectiveEnd").group_by { _1[:collective_op] }
    last = found.transform_values do |ends|
      ends.group_by { _1[:group] }.values.map { _1.last.values_at(:size_sent, :size_received) }
    end

    assert_equal({ "REDUCE" => [[40, 0], [40, 0], [0, 80]], "GATHERV" => [[4000, 0], [0, 16_000], [12_000, 0]],
                   "SCATTERV" => [[8000, 0], [0, 4000], [0, 4000]], "ALLTOALLV" => [[8000, 8000]] * 3,
                   "ALLGATHERV" => [[8000, 20_000], [16_000, 16_000], [24_000, 12_000]],
                   "BCAST" => [[0, 100], [200, 0], [0, 100]], "ALLREDUCE" => [[32, 32]] * 3,
                   "BARRIER" => [[0, 0]] * 3 }, last)
  end

  def test_a_large_message_is_its_pieces_even_from_another_thread
    folder = record_script(2, 'world.sendrecv("z" * 5_000_000, to: 1 - world.rank, from: 1 - world.rank)')
    pieces = events_of_kind(read_back(folder, :otf2), "MpiRecv").reject { _1[:msg_tag].zero? }

    assert_equal(10_000_000, pieces.sum { _1[:msg_length] })
    assert_equal pieces.size + 2, message_arrows(folder).size
  end

  def test_calls_that_are_too_deep_for_a_visit_keep_their_messages
    folder = record_script(2, <<~RUBY)
      def nest(depth, &block) = depth.zero? ? yield : Clverbs.region("deeper") { nest(depth - 1, &block) }
      nest(130) { world.rank.zero? ? world.send("abc", to: 1) : world.recv(from: 0) }
    RUBY
    report = Trace::Report.new(folder)

    assert_equal [[{ from: 0, to: 1, messages: 1, bytes: 4 }], 1], [report.messages, message_arrows(folder).size]
    assert_equal [1, true], [report.ranks.first[:rank], report.ranks.first[:waiting].positive?]
  end

  def test_a_recording_that_begins_after_two_splits_tells_them_apart
    outcome = launch("mpich", 2, "-rclverbs", "-e", <<~RUBY)
      world = Clverbs::MPI.world
      parts = Array.new(2) { world.split(0) }
      Clverbs.record(#{scratch("run").dump}, trace: true) do
        world.rank.zero? ? parts.each { _1.send("a", to: 1) } : parts.reverse_each { _1.recv(from: 0) }
      end
    RUBY
    assert_success outcome
    starts, finishes = message_arrows(scratch("run")).map { |ends| ends.map { _1[:ts] } }.sort.transpose

    assert_equal [2, finishes.sort.reverse], [starts.size, finishes]
  end

  def test_a_rank_that_is_killed_while_it_waits_has_been_waiting
    File.write(scratch("script.rb"), <<~RUBY)
      require "clverbs"
      require "json"
      world = Clverbs::MPI.world
      world.recv(from: 1) if world.rank.zero?
      sleep 0.1 until JSON.load_file(#{scratch("run/rank-0.json").dump}).dig("mpi", "waiting")&.positive?
      Process.kill(:KILL, Process.pid)
    RUBY
    launch("mpich", 2, CLVERBS, "record", "--trace", "-o", scratch("run"), scratch("script.rb"))
    report = Trace::Report.new(scratch("run"))

    assert_predicate report.recording, :partial?
    assert_equal [0, true], [report.ranks.first[:rank], report.ranks.first[:waiting].positive?]
    assert_match(/LEAVE .*"MPI_Recv"/, otf2_print(exported(scratch("run"), :otf2)))
  end

  private

  def traced = shared_recording { |folder| record("mpich", 3, "--trace", SCRIPT, "0", folder:) }
  def rank_of(name) = Integer(name[/\Arank (\d+)/, 1])

  def launch(mpi, ranks, *arguments)
    launcher = MPICase::LAUNCHERS.fetch(mpi)
    need_program launcher.first
    run_ruby(*arguments, launcher: [*launcher, "-n", ranks.to_s])
  end

  def record(mpi, ranks, *arguments, folder: fresh_path)
    folder.tap { assert_success launch(mpi, ranks, CLVERBS, "record", "-o", folder, *arguments) }
  end

  def record_script(ranks, script)
    File.write(scratch("script.rb"), "require 'clverbs'\nworld = Clverbs::MPI.world\n#{script}")
    record("mpich", ranks, "--trace", scratch("script.rb"))
  end

  def call_around(point, events)
    calls = events.select { _1[:ph] == "X" && _1[:cat] == "mpi" && _1[:tid] == point[:tid] }
    calls.find { point[:ts].between?(_1[:ts], _1[:ts] + _1[:dur]) }&.fetch(:name)
  end
end
