# frozen_string_literal: true

module RDMA
  # Something that stands in RDMA's way, and what to do about it.
  class Problem
    attr_reader :message, :fix

    def initialize(message, fix)
      @message = message
      @fix = fix
    end

    def to_h = { message:, fix: }
    def to_s = "#{message}. #{fix}"
    def inspect = "#<#{self.class} #{self}>"
  end
end
