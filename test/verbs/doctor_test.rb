# frozen_string_literal: true

require_relative "verbs_case"

class DoctorTest < VerbsCase
  def test_bytes_go_through_each_active_port
    report = Clverbs::Doctor.run(only: :rdma, timeout: 3 * LONG)
    ports = RDMA.devices.flat_map(&:ports).select(&:active?).map { "#{_1.device.name} port #{_1.number}" }

    assert_predicate report, :healthy?, report.failures.join("\n")
    assert_equal ports, report.findings.select { _1.check == :loopback && _1.ok? }.map(&:subject)
  end
end
