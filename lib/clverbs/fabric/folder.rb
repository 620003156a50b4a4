# frozen_string_literal: true

require "fileutils"
require "json"

module Clverbs
  module Fabric
    # A folder that other machines use at the same time, as over NFS. Nothing here locks, or looks at a file's time.
    class Folder
      # How often a file is read again after another node has replaced it in mid-read.
      REREADS = 3
      private_constant :REREADS

      attr_reader :path

      def initialize(path)
        @path = File.expand_path(path)
      end

      def [](name) = Folder.new(file(name))
      def file(name) = File.join(path, name)
      def make = tap { FileUtils.mkdir_p(path) }
      def delete(name) = FileUtils.rm_f(file(name))

      # The Hash in a file, or nil if there is none yet.
      def read(name) = parse(contents(name))
      def write(name, data) = write_text(name, JSON.generate(data))

      # A reader sees the old text or the new, never a part.
      def write_text(name, text)
        draft = file(".#{name}.#{Random.urandom(6).unpack1("H*")}")
        File.write(draft, text)
        File.rename(draft, file(name))
      end

      # NFS cannot append for two writers, so a log must have only one. Closing it sends the line to the server.
      def append(name, data) = File.write(file(name), "#{JSON.generate(data)}\n", mode: "a")

      # A log's entries, without a last one that its writer's death cut short.
      def entries(name) = contents(name).each_line.filter_map { |line| parse(line) }

      private

      # NFS remembers for up to a minute that a name was absent, or what it led to. Opening its folder checks that.
      def contents(name, rereads = REREADS)
        Dir.open(path).close
        File.read(file(name), encoding: Encoding::UTF_8)
      rescue Errno::ESTALE
        rereads.positive? ? contents(name, rereads - 1) : ""
      rescue Errno::ENOENT
        ""
      end

      def parse(text)
        data = JSON.parse(text, symbolize_names: true) unless text.empty?
        data if data.is_a?(Hash)
      rescue JSON::ParserError, EncodingError
        nil
      end
    end
    private_constant :Folder
  end
end
