# frozen_string_literal: true

require "digest"
require "fileutils"
require "open3"
require "rubygems/package"
require "tmpdir"
require "yaml"

module Release
  # checksums.yaml: a release's version, its commit, and the digests of the source gem that the commit builds.
  module Checksums
    FILE = "checksums.yaml"
    HEADER = "# Written by `rake checksums`. `rake checksums:verify` builds this commit's gem again, and compares.\n"
    COMPARED = %w[version sha256 sha512].freeze
    COMMIT = /\A\h{40,64}\z/

    class << self
      # Records HEAD, and leaves the gem that was measured in +folder+.
      def write(folder)
        changes = git("status", "--porcelain", "--untracked-files=no", "--", ".", ":!#{FILE}")
        abort "A release is a commit, and these changes are in none:\n#{changes}" unless changes.empty?

        record = rebuild(git("rev-parse", "HEAD").chomp) { |gem, _| keep(gem, folder) }
        File.write(FILE, HEADER + record.to_yaml(line_width: -1))
        record
      end

      # Leaves the gem in +folder+, if it is the recorded one.
      def verify(folder)
        recorded = read
        rebuild(recorded.fetch("commit")) do |gem, rebuilt|
          differing = COMPARED.reject { |key| recorded[key].casecmp?(rebuilt[key]) }
          abort mismatch(differing, recorded, rebuilt) if differing.any?

          keep(gem, folder)
        end
      end

      private

      def keep(gem, folder)
        FileUtils.mkdir_p(folder)
        FileUtils.cp(gem, folder)
      end

      def read
        record = YAML.safe_load(File.read(FILE, mode: "rb:BOM|UTF-8"))
        lacking = ["commit", *COMPARED].reject { |key| record.is_a?(Hash) && record[key].is_a?(String) }
        abort "#{FILE} gives no #{lacking.join(", ")}." if lacking.any?
        abort "#{FILE}: #{record["commit"].inspect} is not a commit's full id." unless record["commit"].match?(COMMIT)

        record
      rescue SystemCallError, Psych::Exception => e
        abort "#{FILE} cannot be read: #{e.message}"
      end

      def mismatch(keys, recorded, rebuilt)
        lines = keys.map { |key| "  #{key}: recorded #{recorded[key]}, rebuilt #{rebuilt[key]}" }
        if recorded["built_with"] != rebuilt["built_with"]
          lines << "A gem's bytes depend on the tools that pack it. " \
                   "It was recorded with #{recorded["built_with"]}, and this is #{rebuilt["built_with"]}."
        end
        ["The gem of commit #{rebuilt["commit"]} is not the one in #{FILE}.", *lines].join("\n")
      end

      def rebuild(commit)
        Dir.mktmpdir("clverbs") do |folder|
          gem = build(commit, folder)
          { "version" => Gem::Package.new(gem).spec.version.to_s, "commit" => commit,
            "sha256" => Digest::SHA256.file(gem).hexdigest, "sha512" => Digest::SHA512.file(gem).hexdigest,
            "built_with" => "RubyGems #{Gem::VERSION}, zlib #{Zlib.zlib_version}" }.tap { |record| yield gem, record }
        end
      end

      # The files come from the commit, with fixed modes and line ends, and every date is the commit's.
      def build(commit, folder)
        time = git("show", "--no-patch", "--no-show-signature", "--format=%ct", commit,
                   failure: "This clone lacks commit #{commit}. If it is shallow, run `git fetch --unshallow`.")
        archive = git("-c", "tar.umask=022", "-c", "core.autocrlf=false", "-c", "core.eol=lf", "archive", commit)
        run("tar", "--same-permissions", "--no-same-owner", "-x", "-C", folder, stdin_data: archive)
        lend_extension(commit, folder)
        run({ "SOURCE_DATE_EPOCH" => time.chomp }, *Tasks.rake_command, "build", chdir: folder)
        Dir["#{folder}/pkg/*.gem"].fetch(0)
      end

      # Building a gem loads the extension. The checkout's saves compiling it, if it is of the same sources.
      def lend_extension(commit, folder)
        extension = "lib/#{Extconf::TargetRuby.current.extension}"
        return unless git("diff", "--name-only", commit, "--", "ext", "Cargo.*").empty?
        return unless FileUtils.uptodate?(extension, Dir["ext/**/*.rs"])

        FileUtils.cp(extension, FileUtils.mkdir_p(File.dirname(File.join(folder, extension))).first)
      end

      def git(*arguments, **options) = run("git", *arguments, **options)

      def run(*command, failure: nil, **options)
        output, errors, status = Open3.capture3(*command, **options)
        status.success? ? output : abort(failure || errors)
      end
    end
  end
end
