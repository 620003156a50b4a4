# frozen_string_literal: true

require_relative "packaging_case"

class ContentsTest < PackagingCase
  def test_it_ships_all_of_lib_and_sig_but_the_compiled_extensions
    files = Dir["{lib,sig}/**/*", base: ROOT].select { File.file?(File.join(ROOT, _1)) }.grep_v(/\.so\z/)

    assert_equal files.sort, package.contents.grep(%r{\A(lib|sig)/}).sort
  end

  def test_it_ships_the_lock_file_the_licence_and_the_manual_page_but_not_its_own_checksums
    assert_equal %w[checksums.yaml], %w[Cargo.lock LICENSE man/clverbs.1 checksums.yaml] - package.contents
  end

  def test_everyone_may_read_what_a_private_checkout_builds
    FileUtils.chmod_R("go=", repository)
    succeed("sh", "-c", 'umask 077; exec "$@"', "-", *RAKE, "build", env: { "GEM_PATH" => nil }, chdir: repository)
    succeed("tar", "-xf", File.join(repository, "pkg", SPEC.file_name), "data.tar.gz")

    assert_equal %w[-rw-r--r-- -rwxr-xr-x], succeed("tar", "-tvf", "data.tar.gz").scan(/^\S+/).uniq.sort
  end

  def test_it_depends_on_no_other_gem
    assert_empty package.spec.runtime_dependencies
  end

  def test_the_crates_have_its_version
    assert_equal package.spec.version.to_s, File.read(File.join(ROOT, "Cargo.toml"))[/^version = "(.*)"/, 1]
  end

  private

  def package = Gem::Package.new(source_gem)
end
