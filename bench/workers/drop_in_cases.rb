# frozen_string_literal: true

require_relative "launch_cases"
require_relative "old_style_saxpy"

module Bench
  # The drop_in suite. A worker's load path decides which gem answers to the name opencl_ruby_ffi.
  module DropInCases
    def old_style(count) = time_launches(count, old_style_saxpy) { |saxpy| count.times { saxpy.launch } }

    private

    def old_style_saxpy
      @old_style_saxpy ||= begin
        require "opencl_ruby_ffi"
        queue = OpenCL.create_context(device).create_command_queue(device)
        OldStyleSaxpy.new(queue, kernel_source("saxpy"), LaunchCases::X)
      end
    end
  end
end
