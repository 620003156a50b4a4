# frozen_string_literal: true

module Clverbs
  VERSION = "0.1.0"
end
