# frozen_string_literal: true

require "fileutils"
require "rubygems/package"
require "tmpdir"
require_relative "crates"

# What makes the gems, and vouches for them.
module Release
  # A gem in the making: a copy of the gemspec's files, to which a variant adds its own.
  class Package
    FOLDER = File.expand_path("pkg")

    # Yields a package, then writes it into pkg/ and gives its path.
    def self.build(suffix = nil)
      Dir.mktmpdir("clverbs") do |stage|
        package = new(stage)
        yield package if block_given?
        package.write(suffix)
      end
    end

    attr_reader :spec

    def initialize(stage)
      @stage = stage
      @spec = Gem::Specification.load("clverbs.gemspec").dup
      @spec.files.each { |file| FileUtils.cp(file, place(file)) }
    end

    # Yields the path at which to write one more file.
    def add(file)
      yield place(file)
      spec.files += [file]
    end

    def add_notices = add("LICENSE-THIRD-PARTY") { |path| File.write(path, Crates.notices) }

    # Leaves out what only a build needs. RubyGems cannot state a gap between the versions, so `require` reports that.
    def precompiled_for(series)
      oldest, newest = series.map { |version| Gem::Version.new(version) }.minmax
      spec.required_ruby_version = [">= #{oldest}", "< #{Gem::Version.new("#{newest}.0").bump}.dev"]
      spec.platform = Gem::Platform.new([Gem::Platform.local.cpu, "linux"])
      spec.extensions = []
      spec.files = spec.files.grep_v(%r{\A(ext/|Cargo\.)})
      spec.requirements = spec.requirements.grep_v(/to build\z/)
    end

    def write(suffix)
      path = File.join(FOLDER, "#{[spec.full_name, *suffix].join("-")}.gem")
      FileUtils.mkdir_p(FOLDER)
      # Whatever the builder's umask, every user must be able to read what root installs.
      spec.files.each { |file| File.chmod(File.executable?(place(file)) ? 0o755 : 0o644, place(file)) }
      Dir.chdir(@stage) { Gem::Package.build(spec, false, false, path) }
    end

    private

    def place(file) = File.join(@stage, file).tap { |path| FileUtils.mkdir_p(File.dirname(path)) }
  end
end
