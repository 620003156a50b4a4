# frozen_string_literal: true

require "rbconfig"
require "tempfile"

# Child processes with a time limit.
module Subprocess
  ROOT = File.expand_path("../..", __dir__)
  SECONDS = ENV["RDMA_VM"] ? 180 : 60

  Outcome = Struct.new(:status, :stdout, :stderr) do
    def to_s = "#{status || "killed at the time limit"}\n#{stdout}#{stderr}"
  end

  def run_command(*command, env: {})
    Tempfile.create("stdout") do |out|
      Tempfile.create("stderr") do |err|
        status = wait_or_kill(Process.spawn(env, *command, in: File::NULL, out:, err:))
        Outcome.new(status, File.read(out.path), File.read(err.path))
      end
    end
  end

  def run_ruby(*arguments, env: {}, launcher: [])
    extra = ENV["CLVERBS_TEST_REQUIRE"] ? ["-r", ENV["CLVERBS_TEST_REQUIRE"]] : []
    run_command(*launcher, RbConfig.ruby, "-I#{ROOT}/lib", "-I#{ROOT}/test", *extra, *arguments, env:)
  end

  # The child's Process::Status, or nil if it had to be killed.
  def wait_or_kill(pid, seconds: SECONDS)
    waiter = Process.detach(pid)
    waiter.join(seconds)&.value
  ensure
    Process.kill(:KILL, pid) if waiter.alive?
  end

  def assert_success(outcome)
    assert outcome.status&.success?, outcome.to_s
  end
end
