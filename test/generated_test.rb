# frozen_string_literal: true

require "test_helper"

# A fresh process generates, since other tests add to the classes.
class GeneratedTest < ClverbsTest
  isolated "the committed files are those that rake generate writes" do
    require_relative "../rakelib/generate/outputs"
    outputs = Generate::Outputs.all

    assert_empty outputs.reject { |path, text| File.read(path) == text }.keys, "Stale: run `rake generate`"
    assert_empty Dir["#{ROOT}/sig/*/generated/*"] - outputs.keys, "No longer generated"
  end
end
