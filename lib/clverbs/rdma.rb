# frozen_string_literal: true

# RDMA verbs for Ruby. Names follow the verbs manual pages.
module RDMA
  autoload :Device, "#{__dir__}/rdma/device"
  autoload :Error, "#{__dir__}/rdma/errors"
  autoload :Probe, "#{__dir__}/rdma/probe"
  autoload :Problem, "#{__dir__}/rdma/problem"
  autoload :UnavailableError, "#{__dir__}/rdma/errors"

  # The extension defines it only when built with RDMA.
  private_constant :Native if const_defined?(:Native, false)

  # Whether RDMA can be used here and, if not, what to do about it. Never raises.
  def self.probe = Probe.run

  # The machine's devices. Empty if there are none, and RDMA.probe then says why.
  def self.devices
    Device.all
  rescue UnavailableError
    []
  end
end
