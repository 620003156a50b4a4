# frozen_string_literal: true

module Clverbs
  # What `require "clverbs/rake"` and `require "clverbs/minitest"` are made of.
  module Testing
    # There is nothing to run the tests on, for a reason that the message gives in full.
    class Unavailable < StandardError; end
  end

  private_constant :Testing
end
