# frozen_string_literal: true

require "trace/export_case"
require "clverbs/cli"

# MPI in recordings whose numbers the tests choose: clocks that disagree, ranks that are missing, and many ranks.
class MPIExportsTest < ExportCase
  US = 1000
  REGIONS = [%w[MPI_Sendrecv mpi_call]].freeze
  NODE = [nil, 0, 1, 9, 0].freeze
  WORLD = { name: "MPI_COMM_WORLD", members: [0, 1, 2] }.freeze
  REVERSED = { name: "MPI_COMM_WORLD.1", members: [2, 1, 0] }.freeze

  def test_arrows_go_by_communicator_tag_and_order
    write_rank(0, sent(10, to: 1), sent(20, to: 1, tag: 5), sent(30, to: 1, on: 1), sent(40, to: 1))
    write_rank(1, got(50, from: 2, on: 1), got(60, from: 0, tag: 5), got(70, from: 0), got(80, from: 0))

    assert_equal [[10, 70], [20, 60], [30, 50], [40, 80]], arrows
  end

  def test_a_host_whose_clock_is_behind_is_moved_until_no_message_arrives_before_it_is_sent
    write_rank(0, sent(500, to: 1), sent(600, to: 1), got(900, from: 1))
    write_rank(1, got(110, from: 0), got(230, from: 0), sent(300, to: 0), host: "behind")

    assert_equal [[500, 500], [600, 620], [690, 900]], arrows
    assert_equal [500, 620], otf2_events("MpiRecv").select { _1[:group] == "rank 1" }.map { _1[:time] / US }
  end

  def test_clocks_that_no_offset_reconciles_lose_only_the_arrows_that_would_point_back
    write_rank(0, sent(100, to: 1), got(110, from: 1))
    write_rank(1, got(150, from: 0), sent(200, to: 0), host: "fast")

    assert_equal [[100, 150]], arrows
  end

  def test_messages_that_were_sent_before_the_senders_recording_have_no_arrows
    write_rank(0, sent(5000, to: 1), sent(6000, to: 1))
    write_rank(1, got(10, from: 0), got(5010, from: 0), got(6010, from: 0))

    assert_equal [[5000, 5010], [6000, 6010]], arrows
  end

  def test_messages_of_other_lengths_are_never_paired
    write_rank(0, sent(10, to: 1, bytes: 1))
    write_rank(1, got(20, from: 0, bytes: 2))

    assert_empty arrows
  end

  def test_messages_to_a_killed_or_missing_rank_have_no_arrows
    write_rank(0, sent(10, to: 2), sent(30, to: 2), sent(40, to: 1))
    write_rank(2, got(20, from: 0), complete: false)

    assert_equal [[10, 20]], arrows
  end

  def test_a_missing_rank_keeps_its_place_in_otf2s_communicators
    write_rank(0, sent(10, to: 1), sent(20, to: 0, on: 1))
    write_rank(2, got(30, from: 2, on: 1))

    assert_equal [["rank 0", "rank 1", "rank 2"], ["rank 2", "rank 1", "rank 0"]],
                 read_back(folder, :otf2)[:communicators].values_at(:MPI_COMM_WORLD, :"MPI_COMM_WORLD.1")
    assert_match(/MPI_SEND .* Receiver: 1 \("not recorded"/, otf2_print(exported(folder, :otf2)))
  end

  def test_a_collective_that_a_crash_cut_short_has_an_end
    write_rank(0, events: [[:enter, 0, 5, 0], [:collective, 0, 6, 1, 0, 3, 0, 64]], complete: false, duration: 9000)

    assert_equal [[9000, "BCAST", 2, 64]],
                 otf2_events("MpiCollectiveEnd").map { _1.values_at(:time, :collective_op, :root, :size_received) }
  end

  def test_a_collective_goes_on_through_a_wait_for_the_gvl
    events = [[:enter, 0, 5, 0], [:collective, 0, 6, 1, 0, 3, 0, 64], [:enter, 0, 7, 1], [:leave, 0, 8, 1, 0],
              [:leave, 0, 9, 0, 0]]
    write_rank(0, events:, regions: [*REGIONS, ["(waiting for the GVL)", "wait"]])

    assert_equal [9], otf2_events("MpiCollectiveEnd").map { _1[:time] }
  end

  def test_what_makes_no_sense_says_why
    { "has no communicator" => [sent(1, to: 0, on: 2), {}], "its communicator lacks" => [got(1, from: 3), {}],
      "a member twice" => [[], { communicators: [{ name: "twins", members: [0, 0] }] }],
      "no member of its own" => [[], { communicators: [{ name: "others", members: [1] }] }],
      "out of range" => [[], { mpi: totals(waiting: 2**63) }] }.each do |reason, (call, parts)|
      write_rank(0, call, **parts)
      assert_error(Trace::Error, "is damaged", reason) { exported(folder, :perfetto) }
    end
  end

  def test_a_pair_is_counted_by_the_end_that_saw_more
    write_rank(0, mpi: totals(peers: [[1, traffic(sent: 2)], [2, traffic(received: 3)]]), complete: false)
    write_rank(1, mpi: totals(peers: [[0, traffic(received: 5)]]))

    assert_equal [{ from: 0, to: 1, messages: 5, bytes: 500 }, { from: 2, to: 0, messages: 3, bytes: 300 }],
                 Trace::Report.new(folder).messages
  end

  def test_the_tables_of_many_ranks_are_short_and_name_the_rank_that_the_others_wait_for
    100.times do |rank|
      mpi = totals(waiting: rank == 41 ? 10**6 : 5 * (10**8), peers: [[(rank + 1) % 100, traffic(sent: rank + 1)]])
      written(folder, regions: REGIONS, threads: [[NODE]], version: 2, rank:, ranks: 100, mpi:)
    end
    text, = capture_io { Clverbs::CLI.run(["report", "--rows", "1", folder]) }

    assert_includes text.lines.map { _1.split.join(" ") }.join("\n"), <<~TEXT
      Time in MPI
      Waiting Waiting % Transferring Sent Received Rank
      500.00 ms 50.0 7 ns 100 B - 0
      and 99 more; see --rows
      Rank 41 waited least: 1.00 ms, against a mean of 495.01 ms.

      Point-to-point messages
      Messages Bytes Ranks
      100 10.00 kB 99 to 0
      and 99 more; see --rows
    TEXT
  end

  private

  def folder = scratch("run")
  def sent(time, to:, on: 0, tag: 0, bytes: 8) = call(time, :send, on, to, tag, bytes)
  def got(time, from:, on: 0, tag: 0, bytes: 8) = call(time, :receive, on, from, tag, bytes)

  def call(time, tag, *fields)
    [[:enter, 0, (time - 1) * US, 0], [tag, 0, time * US, *fields], [:leave, 0, (time + 1) * US, 0, 0]]
  end

  def write_rank(rank, *calls, **parts)
    written(folder, regions: REGIONS, threads: [[NODE]], events: calls.flatten(1), version: 2, rank:, ranks: 3,
                    communicators: [WORLD, REVERSED], **parts)
  end

  def totals(waiting: 0, peers: []) = { waiting:, transferring: 7, peers:, collectives: [] }

  # So many messages of 100 bytes.
  def traffic(sent: 0, received: 0)
    { sent:, received: }.transform_values do |count|
      size = count.zero? ? 0 : 100
      { count:, bytes: count * size, min: size, max: size, squares: count * size * size }
    end
  end

  # When each starts and ends, in microseconds.
  def arrows = message_arrows(folder).map { |ends| ends.map { _1[:ts] } }.sort
  def otf2_events(kind) = events_of_kind(read_back(folder, :otf2), kind)
end
