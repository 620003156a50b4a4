# frozen_string_literal: true

require "minitest"
require "clverbs"
require_relative "testing/assertions"

Minitest::Test.include(Clverbs::Assertions)
