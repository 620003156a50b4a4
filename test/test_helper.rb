# frozen_string_literal: true

require "minitest"
require "minitest/autorun" unless defined?(ISOLATED_CHILD)
require "timeout"

require "clverbs"
require ENV["CLVERBS_TEST_REQUIRE"] if ENV["CLVERBS_TEST_REQUIRE"]

require_relative "support/assertions"
require_relative "support/environment"
require_relative "support/fixtures"
require_relative "support/gc_stress"
require_relative "support/isolation"
require_relative "support/subprocess"
require_relative "support/types"

# The base of every test. Nothing here touches the driver until a test asks for a fixture.
class ClverbsTest < Minitest::Test
  include Assertions
  include Environment
  include Fixtures
  include GCStress
  include Subprocess
  extend Isolation

  SECONDS_PER_TEST = 300

  def run
    Timeout.timeout(SECONDS_PER_TEST, Timeout::Error) { super }
  end
end
