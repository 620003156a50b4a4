# frozen_string_literal: true

require_relative "../assertions"
require_relative "../subprocess"

# Loaded into every Ruby that test:memcheck starts. Stretches the tests' time limits to Valgrind's pace.
module Patience
  SLOWDOWN = 20

  Assertions.prepend(Module.new { def now = super / SLOWDOWN })
  Subprocess.prepend(Module.new do
    def wait_or_kill(pid, seconds: Subprocess::SECONDS) = super(pid, seconds: seconds * SLOWDOWN)
  end)
end
