# frozen_string_literal: true

module Clverbs
  module Testing
    # There is nothing to run the tests on, for a reason that the message gives in full.
    class Unavailable < StandardError; end
  end
end
