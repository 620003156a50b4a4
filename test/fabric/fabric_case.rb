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

  # Writes the files of a finished run. The block gives each link's Gb/s, its error, or nil.
  def recorded(size, hosts: Array.new(size) { "node#{_1}" }, min: nil)
    roster = { id: "20260101-120000-#{SecureRandom.hex(4)}", settings: { test: "write_bw", size: 65_536 }, min:,
               cards: hosts.map { |host| host && { host:, token: "" } } }
    run = part(:Run).create(part(:Folder).new(folder), roster)
    run.present.each do |from|
      lines = (run.present - [from]).filter_map do |to|
        yield(from, to)&.then { JSON.generate({ from:, to:, (_1.is_a?(String) ? :error : :gbit_per_second) => _1 }) }
      end
      File.write(run.folder.file("logs/#{from}.jsonl"), [*lines, '{"finished":true}', ""].join("\n"))
    end
    Fabric.report(folder)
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
