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

  # clverbs or one of its peers. For each kind of worker that it has, a lambda gives the command.
  Contestant = Struct.new(:name, :title, :commands) do
    # Builds the worker, if it needs building. Whatever is missing is reported by `start`.
    def prepare(kind)
      commands.fetch(kind).call
    rescue Worker::Absent
      nil
    end

    def start(kind, venue)
      Worker.new(title, commands.fetch(kind).call, venue)
    rescue Worker::Absent, Errno::ENOENT => e
      Absentee.new(e.message)
    end
  end

  def self.contestants = @contestants ||= {}

  def self.contestant(name, title, **commands)
    contestants[name] = Contestant.new(name, title, commands)
  end
end
