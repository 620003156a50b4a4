# frozen_string_literal: true

module RDMA
  # The root of every RDMA error.
  class Error < StandardError
    # The cause and its fix as a Problem, if a fix is known.
    attr_reader :problem

    def initialize(message = nil, fix = nil)
      @problem = fix && Problem.new(message, fix)
      super(@problem&.to_s || message)
    end
  end

  # The gem, the machine's libraries or its kernel have no RDMA support.
  class UnavailableError < Error; end
end
