# frozen_string_literal: true

require_relative "../lib/clverbs/version"

# Satisfies gems that depend on opencl_ruby_ffi. It has no code: `require "opencl_ruby_ffi"` finds clverbs' file.
Gem::Specification.new do |spec|
  spec.name = "opencl_ruby_ffi"
  spec.version = "1.3.13"
  spec.authors = ["the clverbs authors"]
  spec.license = "MIT"
  spec.summary = "Stands in for opencl_ruby_ffi, with clverbs"
  spec.files = ["opencl_ruby_ffi.gemspec"]
  spec.metadata["rubygems_mfa_required"] = "true"

  spec.required_ruby_version = ">= 3.1"
  spec.add_dependency "clverbs", Clverbs::VERSION
  spec.add_dependency "ffi", "~> 1.15"
end
