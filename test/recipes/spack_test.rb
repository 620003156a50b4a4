# frozen_string_literal: true

require_relative "recipe_case"

# Syntax and style alone, because Spack is in no registry. Nothing here runs the package.
class SpackTest < RecipeCase
  # A package takes its directives from `from spack.package import *`, which F403 and F405 forbid.
  RULES = %w[--select=E,F,W --ignore=F403,F405].freeze
  OPTIONS = %w[--isolated --no-cache --line-length=99 --target-version=py37].freeze
  PACKAGE = "spack/spack_repo/clverbs/packages/ruby_clverbs/package.py"

  def test_is_python_in_spacks_style
    assert_match(/All checks passed/, succeed(Tools.find("ruff"), "check", *OPTIONS, *RULES, PACKAGE))
    assert_match(/1 file already formatted/, succeed(Tools.find("ruff"), "format", "--diff", *OPTIONS, PACKAGE))
  end
end
