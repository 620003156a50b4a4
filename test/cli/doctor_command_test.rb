# frozen_string_literal: true

require_relative "doctor_case"
require "socket"
require "support/fake_rdma"

class DoctorCommandTest < DoctorCase
  include FakeRdma

  def test_a_node_without_rdma_is_healthy
    status, output, errors = doctor(env: vendors(oclgrind:).merge(fake_env(count: 0)))

    assert_equal [0, ""], [status, errors]
    assert_mentions output, /\AHost #{Socket.gethostname}$/, /^ok +Oclgrind.* right results$/,
                    /^none +RDMA: /, /\n\nThis node is healthy/
  end

  def test_what_is_required_and_absent_fails_with_its_fix
    status, output, = doctor("--require", "rdma", "--require", "gpu", env: test_icd.merge(fake_env(count: 0)))

    assert_equal 1, status
    assert_mentions output, /^FAIL +RDMA: .*\n +Fix: .*rxe/, /^FAIL +OpenCL: no driver has a GPU/, "not healthy"
  end

  def test_json_has_the_probes_problems_and_each_ports_crash
    status, output, = doctor("--json", "--only", "rdma", env: fake_env.merge("FAKE_CRASH" => "1"))
    report = JSON.parse(output)
    rows = report["findings"].map { _1.values_at("status", "check", "kind", "subject") }

    assert_equal [1, false], [status, report["healthy"]]
    assert_includes rows, %w[warning rdma port_down mlx5_0]
    assert_includes rows, ["failure", "loopback", "crashed", "mlx5_0 port 1"]
    assert_includes rows, ["failure", "loopback", "crashed", "mlx5_1 port 1"]
  end

  def test_wrong_usage
    { %w[--require rmda] => "did you mean rdma?", %w[--timeout 0] => "above 0", %w[--timeout soon] => "invalid",
      %w[--require gpu=many] => "takes a count", %w[--require rdma=-1] => "takes a count",
      %w[--require gpu=1.5] => "takes a count", %w[--require gpu=] => "takes a count",
      %w[--require rate] => "needs its Gb/s", %w[--require rate=0] => "needs its Gb/s",
      %w[--only opencl --require rate=400] => "leaves out",
      %w[--only opencl --require rdma] => "leaves out" }.each do |arguments, message|
      status, output, errors = doctor(*arguments)

      assert_equal [2, ""], [status, output]
      assert_includes errors, message
    end
    assert_error(ArgumentError, "did you mean :rdma?") { Doctor.run(required: :rmda) }
  end
end
