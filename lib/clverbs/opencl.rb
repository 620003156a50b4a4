# frozen_string_literal: true

# OpenCL for Ruby.
module OpenCL
end
