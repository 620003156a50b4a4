# frozen_string_literal: true

require "test_helper"
require "support/loaders"

class AcceptanceExampleTest < ClverbsTest
  include Loaders

  ORDER = { "KIND" => "cpu", "DEVICES" => "1", "MEMORY_GIB" => "0.1", "BANDWIDTH_GB_S" => "0.001", "RDMA_PORTS" => "0",
            "BURN_SECONDS" => "0.2", "BURN_MEMORY" => "0.01" }.freeze

  def test_a_node_passes_only_as_it_was_ordered
    assert_success accept
    outcome = accept("RDMA_PORTS" => "99")

    assert_equal 1, outcome.status.exitstatus
    assert_mentions outcome.stdout, "test_drivers_and_ports", "and 99 required"
  end

  private

  def accept(changes = {})
    need_pocl
    File.write(File.join(scratch_folder, "pocl.icd"), "libpocl.so.2\n")
    unset = %w[TEST TESTOPTS JUNIT CLVERBS_DEVICE].to_h { [_1, nil] }
    run_ruby("-rrake", "-e", "Rake.application.run", "--", "-f", "#{ROOT}/examples/acceptance/Rakefile",
             env: without_icd.merge(unset, ORDER, changes))
  end
end
