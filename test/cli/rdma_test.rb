# frozen_string_literal: true

require "test_helper"
require "socket"
require "support/fake_rdma"

class CLIRdmaTest < ClverbsTest
  include FakeRdma

  def test_it_shows_devices_then_ports_then_problems
    sysfs("mlx5_0/ports/1/gids/0" => "fe80:0000:0000:0000:0c42:a103:0065:1a2e",
          "mlx5_0/ports/1/counters/link_downed" => 3)
    outcome = rdma

    assert_success outcome
    assert_empty outcome.stderr
    assert_match(/\Amlx5_0$.*^  port 1$.*^  port 3$.*^mlx5_1$.*^Problem: mlx5_0 port 2 .*^Fix: .*opensm/m,
                 outcome.stdout.split("Host #{Socket.gethostname}\n", 2).fetch(1))
    assert_mentions outcome.stdout, /^  fw_ver: +20\.31\.1014$/, /^  device_cap_flags: +xrc bit31$/, /^  board_id: +-$/,
                    /^    gid 0: +fe80:\S+:1a2e ib$/, /^      link_downed: +3$/
  end

  def test_json_is_the_probe
    identity = { command: "rdma", host: Socket.gethostname, clverbs: Clverbs::VERSION }

    assert_equal(identity.merge(evaluate("RDMA.probe.to_h")), JSON.parse(rdma("--json").stdout, symbolize_names: true))
  end

  def test_a_name_leaves_out_the_other_devices_and_their_problems
    output = rdma("mlx5_1", "--json").stdout

    assert_equal ["mlx5_1"], JSON.parse(output)["devices"].map { _1["name"] }
    refute_includes output, "mlx5_0"
  end

  def test_a_misspelt_name_gets_a_suggestion
    outcome = rdma("mlx50", count: 1)

    assert_equal [1, ""], [outcome.status.exitstatus, outcome.stdout]
    assert_equal %(clverbs: unknown device "mlx50"; did you mean mlx5_0?\n), outcome.stderr
  end

  def test_it_fails_with_the_fix_if_nothing_can_be_used
    [rdma(count: 0), rdma("mlx5_0", count: 0), rdma("mlx5_0", open_errno: Errno::EACCES)].each do |outcome|
      assert_equal [1, ""], [outcome.status.exitstatus, outcome.stderr]
      assert_match(/^Problem: .+\nFix: .+/, outcome.stdout)
    end
  end

  private

  def rdma(*arguments, **fake) = run_ruby("#{ROOT}/exe/clverbs", "rdma", *arguments, env: fake_env(**fake))
end
