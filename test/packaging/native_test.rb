# frozen_string_literal: true

require_relative "packaging_case"

class NativeTest < PackagingCase
  RUBIES = [RbConfig.ruby, *ENV.fetch("RUBIES", "").split(":")].freeze

  def test_it_installs_with_no_compiler_and_runs_a_kernel_on_each_ruby
    RUBIES.each_with_index do |ruby, index|
      @ruby = ruby
      @home = File.join(@folder, "home#{index}")
      succeed(*install_command(gem: native_gem), env: { "PATH" => @folder })

      assert_working_install
      assert_equal ENV["CLVERBS_RDMA"] == "0", probe.to_s.include?("built without RDMA") if ENV["CLVERBS_RDMA"]
      installed("gems/*/lib/**/*.so").each { |extension| assert_links_only_the_c_runtime(extension) }
    end
  end

  def test_it_admits_only_the_rubies_that_it_has_an_extension_for
    spec = Gem::Package.new(native_gem).spec
    versions = RUBIES.map { |ruby| Gem::Version.new(succeed(ruby, "-e", "print RUBY_VERSION")) }

    assert_equal versions.map { "lib/clverbs/#{_1.segments.first(2).join(".")}/clverbs.so" }.uniq.sort,
                 spec.files.grep(/\.so\z/)
    assert_equal [], versions.reject { spec.required_ruby_version.satisfied_by?(_1) }
    refute spec.required_ruby_version.satisfied_by?(versions.max.bump)
    assert_match(/\A\w+-linux\z/, spec.platform.to_s)
  end

  def test_it_carries_the_licences_of_the_crates_but_no_rust
    Gem::Package.new(native_gem).extract_files(@home)

    assert_empty installed("**/{*.rs,Cargo.*}")
    notices = File.read(File.join(@home, "LICENSE-THIRD-PARTY"), mode: "rb")

    assert_match(/^==== .*magnus \d.*\n\nMIT License/, notices)
    assert_match(/^==== libmimalloc-sys \d.*\n\nMIT License\s+Copyright .*Microsoft/, notices)
  end

  def test_a_ruby_without_an_extension_is_told_what_to_do
    Gem::Package.new(source_gem).extract_files(@home)
    output, status = capture(@ruby, "-I#{@home}/lib", "-rclverbs", "-e", "")

    refute_predicate status, :success?
    assert_match(/no extension for Ruby #{RUBY_VERSION[/\d+\.\d+/]}\. Install the source gem/, output)
  end

  private

  def native_gem = self.class.built ||= gem_from("native")

  class << self
    attr_accessor :built
  end
end
