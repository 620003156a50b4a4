# frozen_string_literal: true

module RDMA
  # Something that stands in RDMA's way, and what to do about it.
  class Problem
    # What is wrong.
    attr_reader :message

    # What to do about it.
    attr_reader :fix

    # A Symbol for scripts to tell problems apart by, such as :port_down.
    attr_reader :kind

    # The name of the device that it concerns, or nil if it concerns the machine.
    attr_reader :device

    def initialize(message, fix, kind: :failure, device: nil) # :nodoc:
      @message = message
      @fix = fix
      @kind = kind
      @device = device
    end

    # Its kind, device, message and fix, ready for JSON.
    def to_h = { kind: kind.name, device:, message:, fix: }

    def to_s = "#{message}. #{fix}"
    def inspect = "#<#{self.class} #{kind}: #{self}>"
  end
end
