# frozen_string_literal: true

require_relative "acceptance"
require_relative "packaging_case"

# The ways in that compile. Each test is a whole Rust build, so each checks all that it can.
class InstallTest < PackagingCase
  include Acceptance

  def test_the_source_gem_installs_alone_and_runs_a_kernel
    needs_rdma_prerequisites
    # As users build it. Without LTO, GNU ld keeps libibverbs for the sake of the ibverbs crate's unused code.
    succeed(*install_command, env: UNOPTIMISED.transform_values { nil })

    assert_working_install
    assert_links_only_the_c_runtime(installed("extensions/**/clverbs.so").fetch(0))
    refute_match(/built without RDMA/, probe.to_s)
    assert_acceptance_example(installed("gems/*/examples/acceptance").fetch(0))
  end

  def test_the_vendored_gem_needs_no_download_and_without_the_rdma_prerequisites_has_opencl_alone
    @home = File.join(@folder, "a path with spaces")
    nothing_cached = { "CARGO_HOME" => File.join(@folder, "cargo"), "CARGO_NET_OFFLINE" => "true" }
    succeed(*install_command(gem: gem_from("vendored")), env: without_rdma_headers.merge(nothing_cached))

    assert_working_install
    report = probe
    assert_equal [false, []], report.values_at("available", "devices")
    assert_match(/built without RDMA/, report.dig("problems", 0, "message"))
    assert_match(/apt install .*libibverbs-dev/, report.dig("problems", 0, "fix"))
    assert_equal "[]\n", succeed(@ruby, "-rclverbs", "-e", "p RDMA.devices")
  end

  def test_a_gemfile_takes_it_and_the_stand_in_from_a_git_url
    write_gemfile(%(git "file://#{repository}" do\n  gem "clverbs"\n  gem "opencl_ruby_ffi"\nend))
    bundle("install")
    FileUtils.remove_entry(repository)

    assert_no_build_tree
    assert_match(/correct$/, bundle("exec", @ruby, installed("bundler/gems/*/examples/saxpy.rb").fetch(0)))
    assert_match(/Platform #0: /, bundle("exec", "clverbs", "info", "-l"))
    assert_equal "clverbs #{SPEC.version}\n", bundle("exec", @ruby, "-e", 'require "dependent"')
  end

  def test_a_gemfile_takes_the_stand_in_from_a_compiled_checkout
    write_gemfile(%(gem "opencl_ruby_ffi", path: #{ROOT.dump}))
    bundle("install")

    assert_equal "clverbs #{SPEC.version}\n", bundle("exec", @ruby, "-e", 'require "dependent"')
  end

  private

  # The system's gems are there for ffi.
  def bundle(*arguments)
    env = { "CLVERBS_RDMA" => "0", "GEM_PATH" => [@home, *Gem.path].join(":") }
    succeed(@ruby, "-e", 'load Gem.bin_path("bundler", "bundle")', *arguments, env:)
  end

  # It also has a gem that depends on opencl_ruby_ffi.
  def write_gemfile(lines)
    folder = FileUtils.mkdir_p(File.join(@folder, "dependent/lib")).first
    File.write("#{folder}/dependent.rb", %(require "opencl_ruby_ffi"\nputs "clverbs \#{Clverbs::VERSION}"\n))
    File.write("#{folder}/../dependent.gemspec", <<~RUBY)
      Gem::Specification.new("dependent", "1") do |spec|
        spec.summary = spec.author = "a test"
        spec.add_dependency "opencl_ruby_ffi", "~> 1.3", ">= 1.3.12"
      end
    RUBY
    File.write(File.join(@folder, "Gemfile"), %(#{lines}\ngem "dependent", path: "dependent"\n))
  end
end
