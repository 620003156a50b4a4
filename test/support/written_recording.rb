# frozen_string_literal: true

require "fileutils"
require "json"
require "zlib"

# Writes recordings from docs/recording-format.md alone, so that a test can choose every number.
module WrittenRecording
  TAGS = { enter: 1, leave: 2, enqueue: 3, start: 4, post: 5, completion: 6, send: 7, receive: 8,
           collective: 9 }.freeze
  PROFILE = { format: "clverbs recording", version: 1, complete: true, epoch: 10**18, duration: 10**9,
              counters: [], notes: [], devices: [] }.freeze

  module_function

  # A node is [parent, region, visits, time, bytes], and an event is [tag, location, time, *fields].
  def write(folder, regions:, threads:, events: nil, rank: 0, ranks: 1, host: "node", **profile)
    chunks = events && chunk(payload(events))
    origin = { host:, pid: 7, rank:, ranks:, command: "script.rb" }
    profile = { **PROFILE, **tables(regions, threads), origin:, event_bytes: chunks&.bytesize, **profile }
    FileUtils.mkdir_p(folder)
    File.binwrite("#{folder}/rank-#{rank}.events", chunks)
    File.write("#{folder}/rank-#{rank}.json", profile.to_json)
    folder
  end

  def tables(regions, threads)
    locations = threads.each_with_index.map do |nodes, index|
      { name: "thread #{index}", place: "thread",
        nodes: nodes.map { |node| %i[parent region visits time bytes].zip(node).to_h } }
    end
    { regions: regions.map { |name, role, more| { name:, role: role || "user", **more.to_h } }, locations: }
  end

  def chunk(payload) = [payload.bytesize, Zlib.crc32(payload), payload].pack("VVa*")

  def payload(events)
    events.zip([0, *events.map { _1[2] }]).flat_map do |(tag, location, time, *fields), previous|
      zigzag = time < previous ? (2 * (previous - time)) - 1 : 2 * (time - previous)
      [TAGS.fetch(tag, tag), *[location, zigzag, *fields].flat_map { leb128(_1) }]
    end.pack("C*")
  end

  def leb128(number) = number.digits(128).then { |*low, high| [*low.map { _1 | 128 }, high] }
end
