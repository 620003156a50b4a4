# frozen_string_literal: true

require_relative "export_case"
require_relative "recorder_case"

# A wait for the device that its work does not explain is in no line's cost, so the report must mention it.
class IdleWaitsTest < RecorderCase
  NOTE = /^Note: A thread waited (.*) for a device that worked for (.*?),/

  def test_a_command_that_is_held_back_is_noted
    record_script! <<~RUBY
      require "clverbs"
      gate = OpenCL.context.create_user_event
      marker = OpenCL.queue.enqueue_marker(gate)
      Thread.new { sleep 1.5; gate.set_status(OpenCL::COMPLETE) }
      marker.wait
    RUBY

    assert_match NOTE, printed_report
  end

  def test_the_note_has_the_wait_and_the_work
    assert_equal ["6.00 s", "2.00 s"], noted(waited: 6, worked: [2])
  end

  def test_a_wait_for_work_is_not_noted_however_many_devices_and_threads_share_it
    assert_nil noted(waited: 6, worked: [5.5])
    assert_nil noted(waited: 6, worked: [3, 3])
    assert_nil noted(waited: 24, worked: [6], threads: 4)
  end

  def test_a_short_wait_is_not_noted
    assert_nil noted(waited: 0.15, worked: [0], duration: 1)
  end

  private

  # What the note says of a stored recording that has been given these seconds.
  def noted(waited:, worked:, threads: 1, duration: 10)
    profile = JSON.load_file("#{ExportCase::SAMPLED}/rank-0.json")
    profile["threads"][0].merge!("count" => threads, "samples" => [{ stack: 0, device_wait: (waited * 1e9).round }])
    devices = worked.map { |seconds| { name: "Abacus", busy: (seconds * 1e9).round } }
    FileUtils.mkdir_p(folder)
    write "run/rank-0.json", profile.merge("devices" => devices, "duration" => (duration * 1e9).round).to_json
    write "run/rank-0.events", ""
    printed_report.match(NOTE)&.captures
  end
end
