# frozen_string_literal: true

require "yaml"
require_relative "packaging_case"

class ChecksumsTest < PackagingCase
  def test_it_records_the_version_the_commit_and_the_digests_of_the_gem
    rake!("checksums")
    gem = path("pkg/#{SPEC.file_name}")

    assert_equal [SPEC.version.to_s, succeed("git", "rev-parse", "HEAD", chdir: repository).chomp],
                 record.values_at("version", "commit")
    assert_equal %w[sha256sum sha512sum].map { succeed(_1, gem)[/\h+/] }, record.values_at("sha256", "sha512")
    assert_equal SPEC.files, Gem::Package.new(gem).contents.sort
  end

  def test_later_commits_and_another_machines_habits_leave_it_valid
    rake!("checksums")
    File.write(path("lib/clverbs/version.rb"), 'module Clverbs; VERSION = "99.0"; end')
    commit
    File.write(path("lib/untracked.rb"), "")
    File.write(path("pkg/#{SPEC.file_name}"), "not the release")
    succeed("git", "config", "core.autocrlf", "true", chdir: repository)
    File.write(path("checksums.yaml"), "\uFEFF#{File.read(path("checksums.yaml")).gsub("\n", "\r\n")}")

    elsewhere = ["sh", "-c", 'umask 077; sleep 1; TZ=Pacific/Kiritimati exec "$@"', "-"]
    output = rake!("checksums:verify", launcher: elsewhere)

    assert_includes output, "builds pkg/#{SPEC.file_name}, with the recorded checksums"
    assert_equal record["sha256"], succeed("sha256sum", path("pkg/#{SPEC.file_name}"))[/\h+/]
  end

  def test_a_record_saved_as_utf16_reads_the_same
    rake!("checksums")
    File.binwrite(path("checksums.yaml"), "\uFEFF#{File.read(path("checksums.yaml"))}".encode("UTF-16LE"))

    assert_includes rake!("checksums:verify"), "with the recorded checksums"
  end

  def test_a_record_of_another_commits_gem_fails
    rake!("checksums")
    File.write(path("README.md"), "Changed\n", mode: "a")
    File.write(path("checksums.yaml"), record.merge("commit" => commit).to_yaml)

    assert_refused(/is not the one in checksums.yaml.*sha256: recorded \h+, rebuilt \h+.*sha512/m, "checksums:verify")
  end

  def test_uncommitted_changes_are_not_recorded
    File.write(path("README.md"), "Changed\n", mode: "a")

    assert_refused(/these changes are in none.*README\.md/m, "checksums")
    refute_path_exists path("checksums.yaml")
  end

  def test_a_record_that_cannot_be_used_says_why
    whole = { "version" => "1", "commit" => "a" * 40, "sha256" => "a", "sha512" => "a" }
    assert_refused(/checksums.yaml cannot be read: No such file/, "checksums:verify")

    { whole.to_yaml => /lacks commit a{40}/, whole.except("sha512").to_yaml => /gives no sha512/,
      "[" => /cannot be read/, whole.merge("commit" => "--output=x").to_yaml => /not a commit's full id/ }
      .each do |text, message|
        File.write(path("checksums.yaml"), text)
        assert_refused(message, "checksums:verify")
      end
  end

  private

  def path(name) = File.join(repository, name)
  def record = YAML.safe_load_file(path("checksums.yaml"))
  def in_repository = { env: { "GEM_PATH" => Gem.path.join(":") }, chdir: repository }
  def rake!(task, launcher: []) = succeed(*launcher, *RAKE, task, **in_repository)

  def assert_refused(message, task)
    output, status = capture(*RAKE, task, **in_repository)

    refute_predicate status, :success?
    assert_match message, output
  end
end
