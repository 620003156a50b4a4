# frozen_string_literal: true

require "verbs/perftest_command_case"
require "tmpdir"

# What `clverbs perftest` prints and writes.
class PerftestCommandTest < PerftestCommandCase
  def test_the_bandwidth_columns_agree_in_either_unit
    { [] => ["MB/sec", 2**20], ["--report_gbits"] => ["Gb/sec", 1e9 / 8] }.each do |flags, (unit, bytes)|
      ending = loopback(:write_bw, "-n", 20, *flags)
      average, mpps = ending.rows.first.last(2).map { Float(_1) }

      assert_includes ending.stdout, "BW average[#{unit}]"
      assert_in_delta mpps * 1e6 * 65_536 / bytes, average, 0.006 + (65_536.0 / bytes)
    end
  end

  def test_json_is_all_that_is_printed_and_both_it_and_the_file_have_every_size
    Dir.mktmpdir do |folder|
      ending = loopback(:send_bw, "-c", "UD", "-m", 256, "-a", "-n", 5, "--json", "--out_json_file", "#{folder}/out")
      file = JSON.parse(File.read("#{folder}/out"))
      sizes = (1..8).map { |exponent| 2**exponent }

      assert_equal sizes, JSON.parse(ending.stdout).fetch("results").map { _1["bytes"] }
      assert_equal sizes, file["all_results"].map { _1["MsgSize"] }
      assert_equal file["all_results"].last, file["results"]
      assert_equal %w[MsgSize n_iterations BW_peak BW_average MsgRate], file["results"].keys
      assert_includes_pairs file["test_info"], "test" => "Send_BW_Test", "Connection_type" => "UD", "Mtu" => 256
    end
  end

  def test_a_json_file_that_cannot_be_written_stops_it_before_it_starts
    ending = perftest(:write_bw, "--loopback", "--out_json_file", "/no/such/folder/out.json")

    assert_equal [1, "", "clverbs: cannot write the JSON file /no/such/folder/out.json\n"], ending.to_a
  end

  def test_the_histogram_lists_the_samples_in_order
    ending = loopback(:read_lat, "-n", 30, "-H")
    ranks, samples = ending.stdout.scan(/^(\d+), (\S+)$/).map do |rank, sample|
      [Integer(rank), Float(sample)]
    end.transpose

    assert_includes 27..30, ranks.size
    assert_equal [(1..ranks.size).to_a, samples.sort], [ranks, samples]
    assert_in_epsilon Float(ending.rows.first[2]), samples.first, 0.02
  end

  def test_a_timed_latency_has_perftests_shorter_row
    ending = loopback(:read_lat, "-D", 1)
    average, per_second = ending.rows.first.drop(2).map { Float(_1) }

    assert_match(/t_avg\[usec\] +tps average$/, ending.stdout)
    assert_in_epsilon 1e6 / average, per_second, 0.2
  end

  def test_a_server_says_which_port_it_took_and_both_ends_say_that_they_verified
    err = StringIO.new
    flags = ["--verify", "-s", "1K", "-n", 5]
    serving = in_background { perftest(:write_bw, *flags, "-p", 0, "--bind", "127.0.0.1", err:) }
    assert_eventually("listening") { err.string.end_with?("\n") }
    client = perftest(:write_bw, *flags, "-p", err.string[/port (\d+)/, 1], "127.0.0.1")

    [client, finished(serving)].each { |ending| assert_includes succeeded(ending).stdout, "Data verified" }
  end

  def test_an_endless_test_prints_a_line_of_json_for_each_interval_until_interrupted
    out = StringIO.new
    running = in_background { perftest(:write_bw, "--loopback", "--run_infinitely", "-D", 1, "-s", 64, "--json", out:) }
    assert_eventually("an interval") { out.string.end_with?("\n") }
    running.raise(Interrupt)

    assert_equal 130, finished(running).status
    assert_equal [64], out.string.lines.map { JSON.parse(_1)["bytes"] }.uniq
  end

  private

  def loopback(*arguments) = succeeded(perftest(*arguments, "--loopback"))
end
