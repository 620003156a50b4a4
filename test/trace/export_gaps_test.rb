# frozen_string_literal: true

require_relative "recorder_case"

class ExportGapsTest < RecorderCase
  def test_an_export_yields_why_its_recording_is_partial
    record(trace: true) { visit "step" }
    assert_empty gaps_of_export

    profile = "#{folder}/rank-0.json"
    File.write(profile, File.read(profile).sub('"ranks":1', '"ranks":3'))
    assert_equal ["2 of 3 ranks left no recording, the first being rank 1"], gaps_of_export
  end

  private

  def gaps_of_export
    Clverbs.module_eval("Native", __FILE__, __LINE__).to_enum(:export, folder, "perfetto", "#{scratch}/trace.json").to_a
  end
end
