# frozen_string_literal: true

module Clverbs
  VERSION = "0.2.0"
end
