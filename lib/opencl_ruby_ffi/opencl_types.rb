# frozen_string_literal: true

require_relative "../opencl_ruby_ffi"
