# frozen_string_literal: true

require_relative "fabric_case"

# The folder is as the first release left it, less its page: three ranks on Soft-RoCE, with `--min 1%`.
class FabricStoredRunTest < FabricCase
  STORED = "#{ROOT}/test/fixtures/fabric-v1".freeze

  def test_a_folder_of_the_first_release_opens_whole
    its_report = JSON.parse(File.read(Dir["#{STORED}/*/report.json"].first)).except("clverbs")
    status, json, = fabric("--report", "--json", STORED, "--html", "#{folder}/map.html")

    assert_equal [0, its_report], [status, JSON.parse(json).slice(*its_report.keys)]
    assert_equal 6, File.read("#{folder}/map.html").scan('<td class="fine').size
  end

  def test_it_can_be_judged_anew
    status, text, = fabric("--report", STORED, "--min", "0.01")

    assert_equal 1, status
    assert_includes text, "rank 0 (node) -> rank 2 (node): 0.007 Gb/s"
  end
end
