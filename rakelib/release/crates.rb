# frozen_string_literal: true

require "fileutils"
require "json"
require "tmpdir"

module Release
  # The third-party crates that Cargo.lock names.
  module Crates
    extend FileUtils

    # mimalloc's crate has the C library in c_src/.
    LICENCE_FILES = "{,c_src/*/*/}{LICEN[CS]E,COPYING,COPYRIGHT,NOTICE,UNLICENSE}*"

    class << self
      # Writes all their sources as one tar file, which depends on nothing but Cargo.lock and cargo's version.
      def archive(path)
        Dir.mktmpdir("clverbs") do |folder|
          sh("cargo", "vendor", "--locked", "--quiet", File.join(folder, "crates"), verbose: false)
          sh("tar", "--sort=name", "--mtime=@0", "--owner=0", "--group=0", "--numeric-owner", "--mode=u+w,go=rX",
             "-cf", path, "-C", folder, "crates", verbose: false)
        end
      end

      # The licences of those that the extension is built from, which a compiled copy must carry.
      def notices
        texts = packages.flat_map { |package| licences(package).map { |text| [text, title(package)] } }
        texts.group_by(&:first).map { |text, uses| "==== #{uses.map(&:last).uniq.join(", ")}\n\n#{text}\n" }.join("\n")
      end

      private

      def packages
        command = %w[cargo metadata --locked --all-features --format-version=1
                     --filter-platform=x86_64-unknown-linux-gnu]
        JSON.parse(IO.popen(command, &:read)).fetch("packages").select { |package| package["source"] }
      end

      def title(package) = package.values_at("name", "version").join(" ")

      def licences(package)
        folder = File.dirname(package.fetch("manifest_path"))
        files = Dir.glob(LICENCE_FILES, base: folder).map { |name| File.join(folder, name) }.select { File.file?(_1) }
        return ["#{package.fetch("license")} (the crate carries no text)"] if files.empty?

        files.map { |file| File.read(file, mode: "rt:UTF-8").strip }
      end
    end
  end
end
