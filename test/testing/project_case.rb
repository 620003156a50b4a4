# frozen_string_literal: true

require "test_helper"
require "clverbs/rake"
require "rexml/document"
require "support/loaders"

# Gives each test a user's project in a folder of its own, on a PoCL with two devices.
class ProjectCase < ClverbsTest
  include Loaders

  ENVIRONMENT = {
    "POCL_DEVICES" => "pthread pthread", "TEST" => nil, "TESTOPTS" => nil, "JUNIT" => nil, "CLVERBS_DEVICE" => nil
  }.freeze
  FIRST = 'ENV["CLVERBS_DEVICE"].end_with?(":0")'

  private

  def path(name) = File.join(scratch_folder, name)

  # The methods run in the order of their names.
  def write_test(methods, file: "test/user_test.rb")
    FileUtils.mkdir_p(File.dirname(path(file)))
    File.write(path(file), <<~RUBY)
      require "clverbs/minitest"
      class UserTest < Minitest::Test
        i_suck_and_my_tests_are_order_dependent!
        #{methods}
      end
    RUBY
  end

  # Runs the task in this process, where `rake types` sees its calls. The Outcome's status is the exit status.
  def rake(env: {}, **settings)
    need_pocl
    with_application(ENVIRONMENT.merge(env)) do |application|
      Clverbs::TestTask.new do |task|
        { devices: "Portable", junit: "out/junit.xml", **settings }.each { |name, value| task.send(:"#{name}=", value) }
      end
      status = nil
      output = capture_subprocess_io { status = exit_status { application[:test].invoke } }
      Outcome.new(status, *output)
    end
  end

  def with_application(env)
    before = Rake.application
    with_env(env) { Dir.chdir(scratch_folder) { yield Rake.application = Rake::Application.new } }
  ensure
    Rake.application = before
  end

  def exit_status
    yield
    0
  rescue SystemExit => e
    e.status
  end

  # Each row of the table, as its counts and its verdict.
  def rows(outcome)
    outcome.stdout[/^Device .*/m].lines.drop(1).map { |row| row.split.last(6).values_at(0..3, 5).join(" ") }
  end

  def junit(xpath) = REXML::XPath.match(REXML::Document.new(File.read(path("out/junit.xml"), encoding: "UTF-8")), xpath)

  def assert_failed(outcome, *mentions)
    assert_equal 1, outcome.status, outcome.to_s
    mentions.each { |mention| assert_match mention, outcome.stdout }
  end

  # A killed process is a zombie until init has reaped it, which a container's may never do.
  def assert_gone(pids)
    pids.each { |pid| assert_eventually("the end of #{pid}") { !running?(pid) } }
  end

  def running?(pid)
    !File.read("/proc/#{pid}/stat").match?(/\) Z /)
  rescue Errno::ENOENT, Errno::ESRCH
    false
  end
end
