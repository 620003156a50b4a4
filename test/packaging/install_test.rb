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

  def test_a_gemfile_takes_it_from_a_git_url
    File.write(File.join(@folder, "Gemfile"), %(gem "clverbs", git: "file://#{repository}"\n))
    bundle = [@ruby, "-e", 'load Gem.bin_path("bundler", "bundle")']
    succeed(*bundle, "install", env: { "CLVERBS_RDMA" => "0" })
    FileUtils.remove_entry(repository)

    assert_no_build_tree
    assert_match(/correct$/, succeed(*bundle, "exec", @ruby, installed("bundler/gems/*/examples/saxpy.rb").fetch(0)))
    assert_match(/Platform #0: /, succeed(*bundle, "exec", "clverbs", "info", "-l"))
  end
end
