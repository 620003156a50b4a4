# frozen_string_literal: true

require "rbconfig"
require_relative "command"

module Extconf
  # What every build needs. Each check gives nil, or what is wrong and its fix.
  module Toolchain
    RUST_VERSION = File.read(File.join(ROOT, "Cargo.toml"))[/^rust-version = "(.+)"/, 1]

    RUST_FIX = <<~TEXT.chomp.freeze
      Install Rust #{RUST_VERSION} or later, and put it on PATH:
        Debian 12   apt install cargo-web
        Debian 13   apt install cargo
        Ubuntu      apt install cargo-#{RUST_VERSION}; export PATH=/usr/lib/rust-#{RUST_VERSION}/bin:$PATH
        Fedora      dnf install cargo
        anywhere    https://rustup.rs
    TEXT

    # Where, and under which names, bindgen's clang-sys looks for the library.
    LIBCLANG_NAMES = "libclang{.so,.so.*,-[0-9]*.so,-[0-9]*.so.*}"
    LIBCLANG_FOLDERS = ["/usr/local/llvm*/lib*", "/usr{,/local}/lib*{,/*,/*/*}"].freeze

    class << self
      def problems = [rust("cargo") || rust("rustc"), linker, make, ruby_headers, libclang].compact

      private

      def rust(tool)
        version = Extconf.output_of(tool, "--version")&.slice(/\d+\.\d+\.\d+/)
        return "#{tool} was not found, or does not run. #{RUST_FIX}" unless version

        "#{tool} #{version} is too old. #{RUST_FIX}" if Gem::Version.new(version) < Gem::Version.new(RUST_VERSION)
      end

      def linker
        return if Extconf.output_of("cc", "--version")

        "cc was not found, and Rust links with it. Run `apt install gcc libc6-dev` or `dnf install gcc`."
      end

      def make
        return if ENV["MAKE"] || Extconf.output_of("make", "--version")

        "make was not found, and RubyGems builds with it. Run `apt install make` or `dnf install make`."
      end

      def ruby_headers
        return if File.exist?(File.join(RbConfig::CONFIG["rubyhdrdir"], "ruby.h"))

        "Ruby's headers were not found. Run `apt install ruby-dev` or `dnf install ruby-devel`."
      end

      def libclang
        path = ENV.fetch("LIBCLANG_PATH", nil)
        return if path ? File.file?(path) || libclang_in?(path) : libclang_folders.any? { |dir| libclang_in?(dir) }

        "libclang was not found#{" in LIBCLANG_PATH (#{path})" if path}. Run `apt install libclang-dev` or " \
          "`dnf install clang-devel`, or set LIBCLANG_PATH to the folder that holds libclang.so."
      end

      def libclang_folders
        prefix = Extconf.output_of(ENV.fetch("LLVM_CONFIG_PATH", "llvm-config"), "--prefix")
        listed = ENV.values_at("LD_LIBRARY_PATH", "LIBRARY_PATH").compact.flat_map { |path| path.split(":") }
        listed + Dir[*LIBCLANG_FOLDERS, *("#{prefix.chomp}/{bin,lib,lib64}" if prefix)]
      end

      def libclang_in?(folder) = Dir[LIBCLANG_NAMES, base: folder].any?
    end
  end
end
