# frozen_string_literal: true

require "verbs/verbs_case"
require "support/foreign_readers"
require "tmpdir"

# RDMA and OpenCL in one recording.
class VerbsRecordingTest < VerbsCase
  include ForeignReaders

  TEXT = ("0123456789abcdef" * 64).freeze

  def test_data_that_goes_from_a_device_to_a_peer_is_on_one_timeline
    Dir.mktmpdir do |folder|
      record("#{folder}/run")
      paths = Clverbs::Trace::FORMATS.to_h { |format| [format, "#{folder}/#{format}"] }
      paths.each { |format, path| Clverbs::Trace.export("#{folder}/run", path, format:) }

      assert_report Clverbs::Trace::Report.new("#{folder}/run")
      assert_timeline read_exports(:perfetto, paths[:perfetto]).first
      assert_windows otf2_print(paths[:otf2])
    end
  end

  private

  # Three times: up to the device, down again, and written to the peer. Then a send tells the peer so.
  def record(folder)
    source = region(1024)
    target = exposed(1024)
    pair
    Clverbs.record(folder, trace: true) do
      buffer = context.create_buffer(1024)
      3.times do
        queue.enqueue_write_buffer(buffer, TEXT)
        queue.enqueue_read_buffer(buffer, host = blank(1024)).wait
        sender.post_write(source.write(host), target.remote)
        sent
      end
      assert_equal("done", delivery { sender.post_send("done") })
      sent
    end
    assert_equal TEXT, target.read
  end

  def assert_report(report)
    figures = (report.flat + report.transfers).to_h { |row| [row[:name], row.values_at(:visits, :bytes)] }

    refute_predicate report.recording, :partial?
    assert_includes_pairs figures, "WriteBuffer" => [3, 3072], "ReadBuffer" => [3, 3072], "ibv_post_send" => [4, 3076],
                                   "ibv_post_recv" => [1, 0], "ibv_poll_cq" => [5, 4]
  end

  def assert_timeline(events)
    steps = ["WriteBuffer", "ReadBuffer", "post write", "complete write"]
    requests = events.select { _1[:ph] == "i" }.group_by { _1.dig(:args, :request) }.values

    assert_equal(steps * 3, events.select { steps.include?(_1[:name]) }.sort_by { _1[:ts] }.map { _1[:name] })
    assert_equal({ "post write" => 3, "complete write" => 3, "post send" => 1, "complete send" => 1, "post recv" => 1,
                   "complete recv" => 1 }, requests.flatten.map { _1[:name] }.tally)
    requests.flat_map { _1.each_slice(2).to_a }.each do |post, completion|
      assert_equal post[:name].sub("post", "complete"), completion&.fetch(:name)
    end
  end

  def assert_windows(dump)
    assert_equal({ %w[GET OPENCL 1024] => 3, %w[PUT OPENCL 1024] => 3, %w[PUT RDMA 1024] => 3, %w[PUT RDMA 4] => 1,
                   %w[GET RDMA 4] => 1 }, dump.scan(/^RMA_(GET|PUT) .*"(\w+)_WINDOW".*Bytes: (\d+)/).tally)
  end
end
