# frozen_string_literal: true

module OpenCL
  # What is added to the gem's classes for scripts written for opencl_ruby_ffi.
  module DropIn
    # In the methods that that gem has too, what it let pass and is harmless to the host warns once and goes on.
    module Leniency
      LIBRARY = File.dirname(__dir__)
      OLD_METHOD = /\A(create|enqueue|set|svm)_|\A(link_program|supported_image_formats|compile)\z/
      # The files whose every way in is that gem's too. A launch is native, and enters the last two.
      OLD_FILE = %r{/(program|kernel|functions|vectors?|options|host_data|leniency|arguments)\.rb\z}
      private_constant :LIBRARY, :OLD_METHOD, :OLD_FILE

      def report(error_class, message)
        return super unless old?(entry(caller_locations(0, 64)))

        (@warned ||= {})[message] ||= warn("clverbs: #{message}") || true
        nil
      end

      private

      # The frame of the method that the script called.
      def entry(frames) = frames.take_while { |frame| frame.path.start_with?(LIBRARY, "<internal:") }.last

      def old?(frame)
        OLD_METHOD.match?(frame.base_label) || (OLD_FILE.match?(frame.path) && frame.base_label != "local")
      end
    end

    Strictness.singleton_class.prepend(Leniency)
  end

  private_constant :DropIn
end
