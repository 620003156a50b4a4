# frozen_string_literal: true

module Clverbs
  # What `require "clverbs/rake"` and `require "clverbs/minitest"` are made of.
  module Testing; end

  private_constant :Testing
end
