# frozen_string_literal: true

require_relative "packaging_case"

class PrerequisitesTest < PackagingCase
  def test_a_missing_cargo_is_named_with_its_fix
    assert_refused(/cargo was not found.*apt install cargo-web.*rustup/m, env: { "PATH" => @folder })
  end

  def test_an_old_cargo_is_named_with_the_version_needed
    File.write(File.join(@folder, "cargo"), "#!/bin/sh\necho 'cargo 1.65.0'\n", perm: 0o755)

    assert_refused(/cargo 1\.65\.0 is too old. Install Rust 1\.\d+ or later/,
                   env: { "PATH" => "#{@folder}:#{ENV.fetch("PATH")}" })
  end

  def test_a_missing_libclang_is_named_with_its_fix
    assert_refused(/libclang was not found.*apt install libclang-dev/, env: { "LIBCLANG_PATH" => @folder })
  end

  def test_everything_missing_is_named_at_once
    assert_refused(/cargo was not.*cc was not.*make was not.*libclang was not/m,
                   env: { "PATH" => @folder, "LIBCLANG_PATH" => @folder })
  end

  def test_insisting_on_rdma_names_what_it_lacks
    message = /RDMA was asked for.*libibverbs, libnl-3\.0.*apt install/

    assert_refused(message, "--enable-rdma", env: without_rdma_headers)
    assert_refused(message, env: without_rdma_headers.merge("CLVERBS_RDMA" => "1"))
  end

  def test_a_path_that_rdma_cannot_be_built_in_is_named
    needs_rdma_prerequisites
    @home = File.join(@folder, "two words")

    assert_refused(/path with a space.*two words/, env: { "CLVERBS_RDMA" => "1" })
  end

  def test_an_unknown_rdma_setting_is_refused
    assert_refused(/CLVERBS_RDMA is "maybe". Set it to 1, 0, on/, env: { "CLVERBS_RDMA" => "maybe" })
  end

  def test_rdma_can_be_turned_off
    assert_includes makefile(env: { "CLVERBS_RDMA" => "0" }), "--exclude clverbs-rdma"
    assert_includes makefile(env: { "CLVERBS_RDMA" => " Off" }), "--exclude clverbs-rdma"
    assert_includes makefile("--disable-rdma", env: { "CLVERBS_RDMA" => "1" }), "--exclude clverbs-rdma"
  end

  private

  def assert_refused(message, *flags, env:)
    output, status = capture(*install_command(*flags), env:)

    refute_predicate status, :success?
    assert_match message, output
    assert_empty installed("**/{Makefile,target}")
  end

  def makefile(*flags, env:)
    succeed(RbConfig.ruby, File.join(ROOT, "ext/clverbs/extconf.rb"), *flags, env:)
    File.read(File.join(@folder, "Makefile"))
  end
end
