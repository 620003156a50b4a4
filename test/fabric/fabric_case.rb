# frozen_string_literal: true

require "test_helper"
require "clverbs/cli"
require "clverbs/fabric"
require "securerandom"
require "stringio"
require "tmpdir"

# The base of the fabric's tests that need no device.
class FabricCase < ClverbsTest
  Fabric = Clverbs::Fabric

  def after_teardown
    FileUtils.rm_rf(@folder) if @folder
    super
  end

  private

  def folder = @folder ||= Dir.mktmpdir("fabric")

  def port(device, rate: 100.0, software: false) = { device:, port: 1, rate:, software: }

  # Writes the files of a finished run. The block gives each link's figure, its error, or nil. With `ports`, which
  # gives each rank's, it is told the rail too.
  def recorded(size, hosts: Array.new(size) { "node#{_1}" }, min: nil, ports: nil, test: "write_bw", bytes: 65_536,
               **settings, &figure)
    roster = { id: "20260101-120000-#{SecureRandom.hex(4)}", settings: { test:, size: bytes, **settings }, min:,
               cards: hosts.map.with_index { |host, rank| host && { host:, token: "", ports: ports&.call(rank) } } }
    run = part(:Run).create(part(:Folder).new(folder), roster)
    run.present.each { |from| write_log(run, from, by_rail: !ports.nil?, &figure) }
    Fabric.report(folder)
  end

  def write_log(run, from, by_rail:)
    key = run.settings[:test].end_with?("lat") ? :typical_usec : :gbit_per_second
    lines = (run.present - [from]).product([*0...run.rails.size]).filter_map do |to, rail|
      figure = yield(from, to, *(rail if by_rail))
      JSON.generate({ rail:, from:, to:, (figure.is_a?(String) ? :error : key) => figure }) if figure
    end
    File.write(run.folder.file("logs/#{from}.jsonl"), [*lines, '{"finished":true}', ""].join("\n"))
  end

  def fabric(*arguments)
    out, err = Array.new(2) { StringIO.new }
    [Clverbs::CLI.run(["fabric", *arguments], out:, err:), out.string, err.string]
  end

  def part(name) = Fabric.const_get(name)
  def findings(report) = part(:Summary).new(report).findings
  def ends(links) = links.map { _1.values_at(:from, :to) }
  def statuses(report) = report.ranks.map { _1[:status] }
end
