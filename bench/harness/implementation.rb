# frozen_string_literal: true

require_relative "worker"

# The register of implementations.
module Bench
  # Stands in for the worker of a peer that this machine lacks.
  Unavailable = Struct.new(:reason) do
    def absent? = true
    def description = "absent (#{reason})"
    def close = nil
  end

  # clverbs or one of its peers. For each kind of worker that it has, a lambda gives the command.
  Implementation = Struct.new(:name, :title, :commands) do
    # Builds the worker, if it needs building. Whatever is missing is reported by `start`.
    def prepare(kind)
      commands.fetch(kind).call
    rescue Worker::Absent
      nil
    end

    def start(kind, machine, environment)
      Worker.new(title, commands.fetch(kind).call, machine, environment)
    rescue Worker::Absent, Errno::ENOENT => e
      Unavailable.new(e.message)
    end
  end

  def self.implementations = @implementations ||= {}

  def self.implementation(name, title, **commands)
    implementations[name] = Implementation.new(name, title, commands)
  end

  # They stay in the table, as absent.
  def self.leave_out(names)
    names.each do |name|
      implementations.fetch(name).commands.transform_values! { -> { raise Worker::Absent, "left out" } }
    end
  end
end
