# frozen_string_literal: true

require "test_helper"

# The methods whose files are read on first use.
class DeferredTest < ClverbsTest
  # Stress reads every file first, which would leave nothing to test.
  def stressed? = false

  isolated "reading the files adds no public method, and replaces every stand-in" do
    deferred = OpenCL.const_get(:Deferred)
    homes = deferred::FILES.values.map(&:first).uniq
    before = homes.map { |home| home.instance_methods.sort }
    deferred.load_all

    assert_equal(before, homes.map { |home| home.instance_methods.sort })
    deferred::FILES.each_value { |home, names| assert_empty names - home.instance_methods(false) }
  end

  def test_loading_and_listing_leave_the_collector_as_they_found_it
    script = 'require "clverbs/cli"; Clverbs::CLI.run(%w[info -l], out: $stderr); print GC.enable'

    assert_equal "false", run_ruby("-rclverbs", "-e", script).stdout
    assert_equal "true", run_ruby("-e", "GC.disable; #{script}").stdout
  end
end
