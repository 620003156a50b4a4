# frozen_string_literal: true

require_relative "recipe_case"

# The easyconfig: as it stands where no compiler must be built, and on the system's tools for a real installation.
class EasyBuildTest < RecipeCase
  RECIPE = "easybuild/clverbs-#{VERSION}-GCCcore-14.3.0.eb".freeze
  # docs/clusters.md gives the same options. The RubyGem easyblock insists on EBROOTRUBY, which a Ruby module sets.
  ON_SYSTEM = %w[--try-toolchain=system,system --disable-map-toolchains --check-ebroot-env-vars=ignore
                 --filter-deps=binutils,CMake,LLVM,Python,Ruby,Rust].freeze

  def setup
    super
    eb("--inject-checksums=sha256", RECIPE)
  end

  def test_passes_the_checks_for_contributions
    assert_match(/All contribution checks PASSed/, eb("--check-contrib", RECIPE))
  end

  def test_every_dependency_has_an_easyconfig
    plan = eb("--dry-run-short", "--robot", RECIPE)

    %w[Ruby Rust LLVM clverbs].each { |name| assert_match(%r{\(module: #{name}/[\d.]+-GCCcore-14\.3\.0\)}, plan) }
  end

  def test_installs_a_module_that_runs_a_kernel
    eb(*ON_SYSTEM, RECIPE, env: { "EBROOTRUBY" => "/usr" })

    assert_usable("#{@home}/site/software/clverbs/#{VERSION}",
                  %(eval "$($LMOD_CMD bash use #{@home}/site/modules/all)"; eval "$($LMOD_CMD bash load clverbs)"))
    assert_sanity_check_needs_rdma
  end

  private

  def assert_sanity_check_needs_rdma
    output, status = capture("eb", *ON_SYSTEM, "--sanity-check-only", RECIPE, env: { "RUBYOPT" => without_rdma })

    refute_predicate status, :success?, output
    assert_match(/sanity check command clverbs rdma .* failed/, output)
  end

  # eb only names the file that has a failed command's output, and the test removes it.
  def eb(*arguments, env: {})
    output, status = capture("eb", *arguments, env:)
    assert_predicate status, :success?, -> { [output, *output.scan(%r{/\S+/out\.txt}).map { File.read(_1) }].join }
    output
  end

  def environment
    python = File.foreach(Tools.find("pycodestyle")).first.delete_prefix("#!").strip
    super.merge("EB_PYTHON" => python, "LMOD_CMD" => Tools::LMOD,
                "EASYBUILD_PREFIX" => "#{@home}/site", "EASYBUILD_SOURCEPATH" => @home)
  end
end
