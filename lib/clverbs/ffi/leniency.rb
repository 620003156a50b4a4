# frozen_string_literal: true

module OpenCL
  # What is added to the gem's classes for scripts written for opencl_ruby_ffi.
  module DropIn
    # In the methods that that gem has too, what it let pass and is harmless to the host warns once and goes on.
    module Leniency
      LIBRARY = File.dirname(__dir__)
      OLD_METHOD = /\A(create|enqueue|set|svm)_|\A(link_program|supported_image_formats|compile)\z/
      # The files whose every way in is that gem's too, and those that a native launch calls.
      OLD_FILE = %r{/(program|kernel|functions|vectors?)\.rb\z}
      LAUNCH_FILE = %r{/(options|host_data|leniency|arguments)\.rb\z}
      private_constant :LIBRARY, :OLD_METHOD, :OLD_FILE, :LAUNCH_FILE

      def report(error_class, message)
        return super unless old?(caller_locations(0, 64))

        (@warned ||= {})[message] ||= warn("clverbs: #{message}") || true
        nil
      end

      private

      # Judges by the method that the script called. A native one has the frame after the last of ours.
      def old?(frames)
        ours = frames.take_while { |frame| frame.path.start_with?(LIBRARY, "<internal:") }
        entry = ours.last
        return true if OLD_METHOD.match?(entry.base_label) || OLD_FILE.match?(entry.path)

        LAUNCH_FILE.match?(entry.path) && entry.base_label != "local" && frames[ours.size]&.base_label != "call"
      end
    end

    Strictness.singleton_class.prepend(Leniency)
  end

  private_constant :DropIn
end
