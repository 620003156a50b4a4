# frozen_string_literal: true

require_relative "verbs_case"
require "tmpdir"

# `clverbs fabric` under MPICH, with all ranks on this machine.
class FabricTest < VerbsCase
  # RubyGems would double each rank's start under emulation.
  FABRIC = [RbConfig.ruby, "--disable-gems", "#{ROOT}/exe/clverbs", "fabric"].freeze
  PAIRS = [*0..3].permutation(2).to_a.freeze

  def setup
    need_program "mpiexec.hydra"
    @folder = Dir.mktmpdir("fabric")
  end

  def teardown = @folder && FileUtils.rm_rf(@folder)

  def test_four_ranks_measure_all_pairs
    outcome = run_command("mpiexec.hydra", "-n", "4", *FABRIC, @folder, *%w[-n 20 -s 4096 --verify --json])
    assert_success outcome
    report = JSON.parse(outcome.stdout)

    assert_equal PAIRS, measured(report)
    assert_equal report, JSON.parse(File.read("#{@folder}/#{report["run"]}/report.json"))
    assert_includes File.read("#{@folder}/#{report["run"]}/report.html"), "12 links"
  end

  def test_the_others_go_on_when_rank_0_is_killed
    # Even with this flag, MPICH kills the job if a child of its own dies by a signal. A shell makes that an exit.
    shell = ["sh", "-c", '"$@" & echo $! >"$0/pid$PMI_RANK"; wait $!', @folder]
    job = in_background do
      run_command("mpiexec.hydra", "-disable-auto-cleanup", "-n", "4", *shell, *FABRIC, @folder,
                  *%w[-n 20 -s 4096 --timeout 5 --interface lo --json])
    end
    log = "#{@folder}/*/logs/0.jsonl"
    assert_eventually("rank 0's first figure", seconds: SECONDS) { Dir[log].any? { File.size?(_1) } }
    Process.kill(:KILL, File.read("#{@folder}/pid0").to_i)
    outcome = job.value
    report = JSON.parse(outcome.stdout[/^\{$.*^\}$/m] || flunk(outcome.to_s))

    refute_predicate outcome.status, :success?
    assert_equal(%w[lost finished finished finished], report["ranks"].map { _1["status"] })
    assert_empty [[0, 3], *[1, 2, 3].permutation(2)] - measured(report)
    refute_includes measured(report), [0, 2]
  end

  private

  def measured(report) = PAIRS.select { |link| report["matrix"].dig(*link)&.positive? }
end
