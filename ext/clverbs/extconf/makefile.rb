# frozen_string_literal: true

require "rbconfig"
require "shellwords"

module Extconf
  # The Makefile that RubyGems runs. It sets sitearchdir to where the extension belongs.
  class Makefile
    TARGET_DIR = "target"

    def initialize(cargo)
      @cargo = cargo
    end

    # Older RubyGems never cleans afterwards, so installing removes the build tree itself.
    def to_s
      <<~MAKE
        sitearchdir = #{RbConfig::CONFIG["sitearchdir"]}

        .PHONY: all install clean

        all:
        \t#{build}

        install: all
        \tinstall -D #{@cargo.library(TARGET_DIR)} "$(DESTDIR)$(sitearchdir)/clverbs/clverbs.so"
        \trm -rf #{TARGET_DIR}

        clean:
        \trm -rf #{TARGET_DIR}
      MAKE
    end

    private

    def build
      variables = @cargo.env.map { |name, value| "#{name}=#{value.shellescape}" }
      [*variables, @cargo.command("build", TARGET_DIR).shelljoin].join(" ").gsub("$", "$$")
    end
  end
end
