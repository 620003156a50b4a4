# frozen_string_literal: true

require "minitest/autorun"
require "open3"
require "tmpdir"

# Gives each test a built gem and an empty GEM_HOME, outside the checkout.
class PackagingCase < Minitest::Test
  ROOT = File.expand_path("../..", __dir__)
  GEM = [RbConfig.ruby, "-rrubygems/gem_runner", "-e", "Gem::GemRunner.new.run(ARGV)"].freeze

  def setup
    @folder = Dir.mktmpdir("clverbs")
    @home = File.join(@folder, "home")
    @gem = File.join(@folder, "clverbs.gem")
    succeed(*GEM, "build", "--norc", "clverbs.gemspec", "--output", @gem, chdir: ROOT)
  end

  def teardown = FileUtils.remove_entry(@folder)

  private

  # With CLVERBS_RDMA=0, bin/setup does not install them.
  def needs_rdma_prerequisites
    skip "CLVERBS_RDMA=0 leaves RDMA out" if ENV["CLVERBS_RDMA"] == "0" && !ENV["CI"]
  end

  def install_command(*flags) = [*GEM, "install", "--norc", "--local", "--no-document", @gem, "--", *flags]

  # Makes pkg-config find nothing, as on a machine without the development packages.
  def without_rdma_headers = { "PKG_CONFIG_LIBDIR" => @folder, "PKG_CONFIG_PATH" => nil }

  def capture(*command, env: {}, chdir: @folder)
    isolated = { "GEM_HOME" => @home, "GEM_PATH" => @home, "RUBYLIB" => nil, "RUBYOPT" => nil, "CLVERBS_RDMA" => nil }
    Open3.capture2e(isolated.merge(env), *command, chdir:)
  end

  def succeed(...)
    output, status = capture(...)
    assert_predicate status, :success?, output
    output
  end

  def installed(pattern) = Dir[pattern, base: @home].map { |path| File.join(@home, path) }
end
