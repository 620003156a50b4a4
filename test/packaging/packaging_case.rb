# frozen_string_literal: true

require "fileutils"
require "json"
require "minitest/autorun"
require "open3"
require "rubygems/package"
require "tmpdir"

# Gives each test an empty GEM_HOME outside the checkout, and ways to fill it.
class PackagingCase < Minitest::Test
  ROOT = File.expand_path("../..", __dir__)
  SPEC = Gem::Specification.load(File.join(ROOT, "clverbs.gemspec"))
  GEM = ["-rrubygems/gem_runner", "-e", "Gem::GemRunner.new.run(ARGV)"].freeze
  RAKE = [RbConfig.ruby, Gem.bin_path("rake", "rake")].freeze
  # The way in is what is tested, and optimising would more than double each build.
  UNOPTIMISED = { "OPT_LEVEL" => "0", "LTO" => "off", "CODEGEN_UNITS" => "16" }
                .transform_keys { |key| "CARGO_PROFILE_RELEASE_#{key}" }.freeze

  def setup
    @folder = Dir.mktmpdir("clverbs")
    @home = File.join(@folder, "home")
    @ruby = RbConfig.ruby
  end

  def teardown = FileUtils.remove_entry(@folder)

  private

  # With CLVERBS_RDMA=0, bin/setup does not install them.
  def needs_rdma_prerequisites
    skip "CLVERBS_RDMA=0 leaves RDMA out" if ENV["CLVERBS_RDMA"] == "0" && !ENV["CI"]
  end

  def source_gem
    @source_gem ||= File.join(@folder, "clverbs.gem").tap do |path|
      succeed(@ruby, *GEM, "build", "--norc", "clverbs.gemspec", "--output", path, chdir: ROOT)
    end
  end

  # Runs a task in the checkout, as its developer would, and gives the gem that it wrote.
  def gem_from(task)
    output, status = Open3.capture2e(*RAKE, task, chdir: ROOT)
    assert_predicate status, :success?, output
    File.join(ROOT, "pkg", output[/^  File: (.*)/, 1])
  end

  def install_command(*flags, gem: source_gem)
    [@ruby, *GEM, "install", "--norc", "--local", "--no-document", gem, "--", *flags]
  end

  # A repository whose one commit has the files as they are now, committed or not.
  def repository
    @repository ||= File.join(@folder, "repository").tap do |folder|
      # The extension, which git ignores, comes last: `rake build` then finds it newer than its sources.
      [*SPEC.files, *Dir["{Rakefile,*.gemspec,.gitignore,rakelib/**/*.*,lib/**/*.so}", base: ROOT]].each do |file|
        FileUtils.mkdir_p(File.dirname(File.join(folder, file)))
        FileUtils.cp(File.join(ROOT, file), File.join(folder, file))
      end
      succeed("git", "init", "--quiet", folder)
      commit(folder)
    end
  end

  # Commits everything, and gives the commit's id.
  def commit(folder = repository)
    git = %w[git -c user.name=test -c user.email=test@example.com -c commit.gpgSign=false]
    succeed(*git, "add", "--all", chdir: folder)
    succeed(*git, "commit", "--quiet", "--message", "Change", chdir: folder)
    succeed(*git, "rev-parse", "HEAD", chdir: folder).chomp
  end

  # Makes pkg-config find nothing, as on a machine without the development packages.
  def without_rdma_headers = { "PKG_CONFIG_LIBDIR" => @folder, "PKG_CONFIG_PATH" => nil }

  def capture(*command, env: {}, chdir: @folder)
    isolated = { "GEM_HOME" => @home, "GEM_PATH" => @home, "RUBYLIB" => nil, "RUBYOPT" => nil, "CLVERBS_RDMA" => nil }
    Open3.capture2e(isolated.merge(UNOPTIMISED, env), *command, chdir:)
  end

  def succeed(...)
    output, status = capture(...)
    assert_predicate status, :success?, output
    output
  end

  def installed(pattern) = Dir[pattern, base: @home].map { |path| File.join(@home, path) }

  def probe = JSON.parse(succeed(@ruby, "-rclverbs", "-rjson", "-e", "puts RDMA.probe.to_h.to_json"))

  def assert_working_install
    assert_equal 1, installed("gems/*").size
    assert_no_build_tree
    assert_match(/\Aclverbs \d/, succeed(@ruby, installed("bin/clverbs").fetch(0), "--version"))
    assert_match(/correct$/, succeed(@ruby, installed("gems/*/examples/saxpy.rb").fetch(0)))
  end

  def assert_no_build_tree = assert_empty(installed("**/{target,crates,crates.tar,*.o,*.rlib}"))

  def assert_links_only_the_c_runtime(extension)
    dynamic = succeed("readelf", "--dynamic", extension)
    libraries = dynamic.scan(/NEEDED.*\[(.*?)\.so/).flatten

    assert_includes libraries, "libc"
    assert_empty libraries.grep_v(/\A(lib(c|m|dl|rt|pthread|gcc_s)\z|ld-linux)/)
    refute_match(/RPATH|RUNPATH/, dynamic)
  end
end
