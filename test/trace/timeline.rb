# frozen_string_literal: true

require "json"
require "zlib"

# One process's files, decoded in plain Ruby by docs/recording-format.md. It raises if they break its rules.
class Timeline
  FIELDS = { 1 => 1, 2 => 2, 3 => 1, 4 => 1, 5 => 3, 6 => 4, 7 => 4, 8 => 4, 9 => 5 }.freeze

  # +enqueued+ is when a device's command was enqueued.
  Visit = Struct.new(:location, :path, :start, :finish, :enqueued) do
    def name = path.last
    def time = finish - start
  end

  attr_reader :profile, :visits

  def initialize(stem)
    @profile = JSON.load_file("#{stem}.json", symbolize_names: true)
    @visits = []
    @open = Hash.new { |stacks, location| stacks[location] = [] }
    @latest = Hash.new(0)
    @enqueues = {}
    chunks(File.binread("#{stem}.events", profile[:event_bytes] || 0)).each { |chunk| decode(chunk.bytes) }
    @open.values.flatten(1).each { |visit| visit.finish = profile[:duration] }
  end

  def commands = visits.select(&:enqueued)
  def place(visit) = profile.dig(:locations, visit.location, :place)

  # The profile's visits and time, by location and call path.
  def profiled
    profile[:locations].each_with_index.with_object({}) do |(location, index), totals|
      location[:nodes].each_with_object([]) do |node, paths|
        paths << [*node[:parent]&.then { paths[_1] }, name_of(node[:region])]
        totals[[index, paths.last]] = node.values_at(:visits, :time)
      end
    end
  end

  private

  def name_of(region) = profile.dig(:regions, region, :name)

  def chunks(bytes)
    return [] if bytes.empty?

    size, sum = bytes.unpack("VV")
    raise "wrong checksum" unless Zlib.crc32(bytes[8, size]) == sum

    [bytes[8, size], *chunks(bytes[(8 + size)..])]
  end

  def decode(bytes)
    time = 0
    while (tag = bytes.shift)
      location, step, field = Array.new(2 + FIELDS.fetch(tag)) { number(bytes) }
      time += (step >> 1) ^ -(step & 1)
      raise "time goes back on location #{location}" if time < @latest[location]

      take(tag, location, @latest[location] = time, field)
    end
  end

  def number(bytes) = bytes.shift.then { |byte| byte < 128 ? byte : byte - 128 + (number(bytes) << 7) }

  def take(tag, location, time, field)
    stack = @open[location]
    case tag
    when 1 then visits << stack.push(Visit.new(location, [*stack.last&.path, name_of(field)], time)).last
    when 2 then leave(stack.pop, name_of(field), time)
    when 3 then @enqueues[field] = time
    when 4 then stack.last.enqueued = @enqueues.delete(field) || raise("command #{field} was never enqueued")
    end
  end

  def leave(visit, name, time)
    raise "#{name} is left inside #{visit&.name}" unless visit&.name == name

    visit.finish = time
  end
end
