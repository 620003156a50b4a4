# frozen_string_literal: true

module OpenCL
  # Rules on what is harmless to the host but probably a mistake, such as an unknown option.
  module Mistakes
    def self.report(error_class, message) = raise(error_class, message)
  end
end
