# frozen_string_literal: true

require "minitest/autorun"
require_relative "../../lib/clverbs/version"
require_relative "../../ext/clverbs/extconf/toolchain"

# The recipes repeat the gem's version, and the oldest Rust that builds it.
class VersionsTest < Minitest::Test
  def test_rpm_spec
    assert_states Clverbs::VERSION, "rpm/*.spec", /^Version: +(\S+)/, /^%changelog\n.* - (\S+)-\d+$/
    assert_states Extconf::Toolchain::RUST_VERSION, "rpm/*.spec", /^BuildRequires: +cargo >= (\S+)/
  end

  def test_easyconfig
    assert_states Clverbs::VERSION, "easybuild/clverbs-#{Clverbs::VERSION}-*.eb", /^version = '(.+)'/
  end

  def test_spack_package
    assert_states Clverbs::VERSION, "spack/**/package.py", /^ +version\("(.+?)"/, /^ +url = .*clverbs-(.+)-vendored/
    assert_states Extconf::Toolchain::RUST_VERSION, "spack/**/package.py", /"rust@(.+):"/
  end

  private

  def assert_states(version, glob, *patterns)
    files = Dir[File.expand_path("../../packaging/#{glob}", __dir__)]

    refute_empty files, "No recipe matches packaging/#{glob}."
    files.product(patterns) { |file, pattern| assert_equal version, File.read(file)[pattern, 1], file }
  end
end
