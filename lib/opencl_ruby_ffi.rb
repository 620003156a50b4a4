# frozen_string_literal: true

# The drop-in entry point for scripts written for opencl_ruby_ffi: all of clverbs, and what needs the ffi gem.
require "ffi"
require_relative "clverbs"

require_relative "clverbs/ffi/leniency"
require_relative "clverbs/ffi/types"
require_relative "clverbs/ffi/vectors"
require_relative "clverbs/ffi/records"
require_relative "clverbs/ffi/views"
require_relative "clverbs/ffi/host_data"
require_relative "clverbs/ffi/handles"
require_relative "clverbs/ffi/features"
