# frozen_string_literal: true

require_relative "worker"

# The register of contestants.
module Bench
  # Stands in for the worker of a peer that this machine lacks.
  Absentee = Struct.new(:reason) do
    def absent? = true
    def description = "absent (#{reason})"
    def close = nil
  end

  # clverbs or one of its peers.
  Contestant = Struct.new(:name, :title, :command) do
    def start(device)
      Worker.new(title, command.call, device)
    rescue Worker::Absent, Errno::ENOENT => e
      Absentee.new(e.message)
    end
  end

  def self.contestants = @contestants ||= {}

  def self.contestant(name, title, &command)
    contestants[name] = Contestant.new(name, title, command)
  end
end
