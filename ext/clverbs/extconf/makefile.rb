# frozen_string_literal: true

require "rbconfig"
require "shellwords"
require_relative "command"

module Extconf
  # The Makefile that RubyGems runs. It sets sitearchdir to where the extension belongs.
  class Makefile
    TARGET_DIR = "target"
    # Only the vendored gem has this archive, whose one folder is the work of `cargo vendor`.
    CRATES = "ext/clverbs/crates.tar"
    OFFLINE = ["--offline", "--config", 'source.crates-io.replace-with="clverbs-crates"',
               "--config", %(source.clverbs-crates.directory="#{TARGET_DIR}/crates")].freeze

    def initialize(cargo)
      @cargo = cargo
      @crates = File.join(ROOT, CRATES).then { |archive| archive if File.exist?(archive) }
    end

    # Older RubyGems never cleans afterwards, so installing removes the build tree itself.
    def to_s
      <<~MAKE
        sitearchdir = #{RbConfig::CONFIG["sitearchdir"]}

        .PHONY: all install clean

        all:
        \tmkdir -p #{TARGET_DIR}
        \t#{[*unpack, build].join("\n\t")}

        install: all
        \tinstall -D #{@cargo.library(TARGET_DIR)} "$(DESTDIR)$(sitearchdir)/#{@cargo.ruby.extension}"
        \trm -rf #{recipe(TARGET_DIR, *@crates)}

        clean:
        \trm -rf #{TARGET_DIR}
      MAKE
    end

    private

    def unpack = @crates && recipe("tar", "--no-same-owner", "-xf", @crates, "-C", TARGET_DIR)

    def build
      variables = @cargo.env.map { |name, value| "#{name}=#{recipe(value)}" }
      [*variables, recipe(*@cargo.command("build", TARGET_DIR), *(OFFLINE if @crates))].join(" ")
    end

    def recipe(*words) = words.shelljoin.gsub("$", "$$")
  end
end
