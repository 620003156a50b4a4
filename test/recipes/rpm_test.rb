# frozen_string_literal: true

require_relative "recipe_case"

# The RPM spec, built with the system's rpmbuild and used without being installed.
class RpmTest < RecipeCase
  SPEC = "rpm/rubygem-clverbs.spec"

  def test_licence_names_that_of_every_linked_crate
    tree = %w[cargo tree --locked --package=clverbs --all-features --edges=normal,no-proc-macro --prefix=none]
    crates = IO.popen([*tree, "--no-dedupe", "--format={l}"], chdir: ROOT, &:read).lines(chomp: true)
    stated = succeed("rpmspec", "--query", "--srpm", "--queryformat=%{license}", SPEC) # rubocop:disable Style/FormatStringToken

    assert_equal choices(crates), choices([stated])
  end

  def test_builds_a_clean_package_that_runs_a_kernel
    assert_match(/^Executing\(%check\)/, succeed(*rpmbuild("-ba")))
    packages = Dir["#{@home}/top/{RPMS/*,SRPMS}/*.rpm"]

    assert_match(/^ *2 packages and 1 specfiles checked; 0 errors, 0 warnings/,
                 succeed("rpmlint", "--strict", "--config=rpm/rpmlint.toml", SPEC, *packages))
    assert_unpacked_usable(packages.first)
    assert_check_needs_rdma
  end

  private

  # Debian's rpm has no database of what is installed, hence --nodeps.
  def rpmbuild(*options)
    ["rpmbuild", *options, "--nodeps", "--noclean", "-D_topdir #{@home}/top", "-D_sourcedir #{@home}", SPEC]
  end

  # Ruby's own gem path, moved under the root: the package must lie where the system's Ruby looks.
  def assert_unpacked_usable(package)
    root = "#{@home}/root"
    succeed("sh", "-ec", 'mkdir "$1"; rpm2cpio "$2" | cpio -id -D "$1"', "sh", root, package)
    gems = succeed("gem", "env", "gempath").chomp.split(":").map { |folder| root + folder }

    assert_usable(root, "export PATH=#{root}/usr/bin:$PATH GEM_PATH=#{gems.join(":")}")
    assert_equal 1, Dir["#{root}/**/*.so"].size
    assert_match(/^==== .*opencl3 \d/, File.binread(Dir["#{root}/**/LICENSE-THIRD-PARTY"].fetch(0)))
  end

  def assert_check_needs_rdma
    output, status = capture(*rpmbuild("-bi", "--short-circuit"), env: { "RUBYOPT" => without_rdma })

    refute_predicate status, :success?, output
    assert_match(/not_built.*Bad exit status from \S+ \(%check\)/m, output)
  end

  # SPDX expressions as one set of terms that all apply, each a set of alternatives. Old crates write OR as a slash.
  def choices(expressions)
    expressions.flat_map { _1.split(" AND ") }.map { |term| term.delete("()").split(%r{ OR |/}).sort }.uniq.sort
  end
end
