# frozen_string_literal: true

module OpenCL
  # What is added to the gem's classes for scripts written for opencl_ruby_ffi.
  module DropIn
    # What that gem let pass, and is harmless to the host, warns once and goes on.
    module Leniency
      def report(_error_class, message)
        (@warned ||= {})[message] ||= warn("clverbs: #{message}") || true
        nil
      end
    end

    Mistakes.singleton_class.prepend(Leniency)
  end

  private_constant :DropIn
end
