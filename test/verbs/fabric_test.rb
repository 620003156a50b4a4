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

  def test_two_rails_through_rdma_cm
    missing "a machine whose adapters may be changed" unless ENV["RDMA_VM"]
    report = with_second_adapter { json_of(2, *%w[-R -n 20 -s 4096 --tclass 32 -S 1]) }

    assert_equal([%w[rxe0 rxe0], %w[rxe1 rxe1]], report["rails"].map { |rail| rail["ports"].map { _1["device"] } })
    report["rails"].each do |rail|
      assert_equal([[2.5, true]] * 2, rail["ports"].map { _1.values_at("rate", "software") })
      assert_equal [[0, 1], [1, 0]], measured(rail)
    end
    assert_operator @second_adapters_packets, :>=, 2 * 20
  end

  def test_latency_is_measured_and_an_absent_device_fails_its_own_rail
    device = RDMA.devices.find(&:active?).name
    report = json_of(2, *%w[--test read_lat -n 20 --pkey_index 0 -d], "#{device},absent0", passes: false)

    assert_equal ["us", [true, false]], [report["unit"], report["rails"].map { _1["passed"] }]
    assert_equal [[0, 1], [1, 0]], measured(report)
    assert_includes report["failed_links"].flat_map { _1["errors"] }.join, "absent0"
  end

  def test_ctrl_c_twice_during_a_measurement_prints_no_backtrace
    ranks = Array.new(2) do |rank|
      spawn({ "PMI_RANK" => rank.to_s, "PMI_SIZE" => "2" }, *FABRIC, @folder, "-D", "600", err: "#{@folder}/err#{rank}")
    end
    waiters = ranks.map { Process.detach(_1) }
    await_traffic
    ranks.cycle(2) { signal(:INT, _1) }

    assert_equal([130, 130], waiters.map { shell_status(finished(_1)) })
    assert_empty Dir["#{@folder}/err*"].flat_map { File.readlines(_1) }.grep_v(/\A(If this job|Round)/)
  ensure
    waiters&.each { signal(:KILL, _1.pid) if _1.alive? }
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

  def json_of(ranks, *options, passes: true)
    outcome = run_command("mpiexec.hydra", "-n", ranks.to_s, *FABRIC, @folder, *options, "--json")

    assert_equal passes, outcome.status&.success?, outcome.to_s
    JSON.parse(outcome.stdout[/^\{$.*^\}$/m] || flunk(outcome.to_s))
  end

  def signal(name, pid)
    Process.kill(name, pid)
    sleep 0.002
  rescue Errno::ESRCH
    nil
  end

  def shell_status(status) = status.exitstatus || (128 + status.termsig)

  def await_traffic
    device = RDMA.devices.find(&:active?)
    before = packets(device)
    assert_eventually("traffic", seconds: SECONDS) { packets(device) > before + 100 }
  end

  def packets(device) = device.port(1).then { _1.counters[:port_rcv_packets] || _1.hw_counters[:sent_pkts] }

  def with_second_adapter
    ["ip link add rail1 up mtu 9000 type dummy", "ip addr add 198.51.100.1/24 dev rail1",
     "rdma link add rxe1 type rxe netdev rail1"].each { assert_success run_command(*_1.split) }
    yield.tap { @second_adapters_packets = packets(RDMA.devices.find { _1.name == "rxe1" }) }
  ensure
    run_command(*%w[rdma link delete rxe1])
    run_command(*%w[ip link delete rail1])
  end

  def measured(report) = PAIRS.select { |link| report["matrix"].dig(*link)&.positive? }
end
