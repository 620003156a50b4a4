# frozen_string_literal: true

require "fileutils"
require "minitest/autorun"
require "open3"
require "tmpdir"
require_relative "../../lib/clverbs/version"
require_relative "tools"

# Gives each test a home that holds the vendored gem and the recipes, on a machine with no network and no crates.
class RecipeCase < Minitest::Test
  ROOT = File.expand_path("../..", __dir__)
  VERSION = Clverbs::VERSION
  GEM = "clverbs-#{VERSION}-vendored.gem".freeze
  BUILD_TREE = %r{(\A|/)(target|crates|crates\.tar|cargo-home|[^/]+\.(gem|rlib|o))\z}

  # The builds overlap well, because much of each uses one core.
  parallelize_me!

  def self.readable_copy(sysroot)
    Dir.mktmpdir("rust").tap do |copy|
      Minitest.after_run { FileUtils.remove_entry(copy) }
      FileUtils.chmod(0o755, copy)
      FileUtils.cp_r(%W[#{sysroot}/bin #{sysroot}/lib], copy)
    end
  end

  # A rustup toolchain in root's home is closed to other users, so they get a copy.
  RUST = IO.popen(%w[rustc --print sysroot], &:read).chomp.then do |sysroot|
    Tools.runs?("#{sysroot}/bin/cargo", "--version") ? sysroot : readable_copy(sysroot)
  end

  def setup
    @home = Dir.mktmpdir("clverbs")
    FileUtils.cp_r(["pkg/#{GEM}", "packaging/.", "examples/saxpy.rb"].map { File.join(ROOT, _1) }, @home)
    FileUtils.chown_R(Tools.user.uid, Tools.user.gid, @home)
  end

  def teardown = FileUtils.remove_entry(@home)

  private

  # The system's Ruby and tools. CARGO_PROFILE_RELEASE_* gets through, because it can shorten the builds.
  def environment
    path = ["#{RUST}/bin", "/usr/bin", "/bin", File.dirname(Tools.find("eb"))].join(":")
    { "HOME" => @home, "TMPDIR" => @home, "USER" => Tools.user.name, "LANG" => "C.UTF-8", "PATH" => path,
      **ENV.select { |name, _| name.start_with?("CARGO_PROFILE_RELEASE_") } }
  end

  def capture(*command, env: {})
    Open3.capture2e(environment.merge(env), *Tools.launcher, *command, chdir: @home, unsetenv_others: true)
  end

  def succeed(...)
    output, status = capture(...)
    assert_predicate status, :success?, output
    output
  end

  # `setup` is the shell command that makes the installation under the prefix usable.
  def assert_usable(prefix, setup)
    shell = ->(command) { succeed("bash", "-ec", "#{setup}\n#{command}") }

    assert_equal "clverbs #{VERSION}\n", shell["clverbs --version"]
    assert_match(/^saxpy of \d+ floats on .*: correct$/, shell["ruby saxpy.rb"])
    assert_match(/a kernel gave \d+ right results/, shell["clverbs doctor --only opencl --timeout 120"])
    assert_match(%r{\A#{Regexp.escape(prefix)}/.*man1/clverbs\.1}, shell["man --where clverbs"])
    assert_match(/CL_DEVICE_NAME/, shell["ri --no-pager OpenCL::Device#name"])
    assert_empty Dir.glob("**/*", File::FNM_DOTMATCH, base: prefix).grep(BUILD_TREE)
  end

  # What RUBYOPT must be for the gem to look as if built without RDMA, which saves a build.
  def without_rdma
    File.write(File.join(@home, "without_rdma.rb"), <<~RUBY)
      TracePoint.new(:end) do |point|
        RDMA.send(:remove_const, :Native) if point.self.name == "RDMA" && RDMA.const_defined?(:Native, false)
      end.enable
    RUBY
    "-r#{@home}/without_rdma.rb"
  end
end
