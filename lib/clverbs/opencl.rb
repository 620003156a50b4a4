# frozen_string_literal: true

# OpenCL for Ruby. Inside this module `Float` and `Kernel` are OpenCL's, so Ruby's are written `::Float` and `::Kernel`.
module OpenCL
end

require_relative "opencl/error"
require_relative "opencl/mistakes"
require_relative "opencl/options"
require_relative "opencl/enum"
require_relative "opencl/bitfield"
require_relative "opencl/version"
require_relative "opencl/identifier"
require_relative "opencl/element_type"
require_relative "opencl/vector"
require_relative "opencl/host_data"
require_relative "opencl/view"
require_relative "opencl/arguments"
require_relative "opencl/dispatcher"
require_relative "opencl/constants"
require_relative "opencl/property"
require_relative "opencl/handle"
require_relative "opencl/platform"
require_relative "opencl/device"
require_relative "opencl/context"
require_relative "opencl/command_queue"
require_relative "opencl/mem"
require_relative "opencl/buffer"
require_relative "opencl/program"
require_relative "opencl/kernel"
require_relative "opencl/kernel_arg"
require_relative "opencl/event"
require_relative "opencl/functions"
require_relative "opencl/defaults"
