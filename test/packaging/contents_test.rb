# frozen_string_literal: true

require "rubygems/package"
require_relative "packaging_case"

class ContentsTest < PackagingCase
  def test_it_ships_all_of_lib_but_the_compiled_extension
    files = Dir["lib/**/*.*", base: ROOT] - ["lib/clverbs/clverbs.so"]

    assert_equal files.sort, Gem::Package.new(@gem).contents.grep(%r{\Alib/}).sort
  end

  def test_it_ships_the_lock_file_the_licence_and_the_signatures
    assert_empty %w[Cargo.lock LICENSE sig/clverbs.rbs] - Gem::Package.new(@gem).contents
  end

  def test_it_depends_on_no_other_gem
    assert_empty Gem::Package.new(@gem).spec.runtime_dependencies
  end
end
