# frozen_string_literal: true

require "clverbs"
require_relative "command"

module Clverbs
  module CLI
    # `clverbs console`: irb, after a list of the devices. They are in local variables because irb completes a
    # variable's own methods, but can only guess at those of a call's result.
    class ConsoleCommand < Command
      private

      def call
        load_irb
        variables = { device: default_device, devices: OpenCL.devices, rdma_devices: RDMA.devices }
        out.puts(*introduction(**variables))
        start_irb(variables)
        true
      end

      def load_irb
        require "irb"
        require "irb/completion"
      rescue LoadError
        raise Failure, "the console needs irb: run `gem install irb`, or add it to your Gemfile"
      end

      # A console is still of use on a node with no device.
      def default_device
        OpenCL.device
      rescue OpenCL::Error => e
        err.puts("clverbs: #{e.message}", "`clverbs doctor` checks this node.")
      end

      def introduction(device:, devices:, rdma_devices:)
        rows = devices.map.with_index do |each, index|
          ["devices[#{index}]", "#{each.name} (#{each.platform.name})#{", also `device`" if each == device}"]
        end
        rows += rdma_devices.map.with_index { |each, index| ["rdma_devices[#{index}]", each.name] }
        [out.paint("clverbs #{VERSION}", :bold), *rows.map { |variable, name| "  #{variable.ljust(17)}#{name}" },
         "Type `#{device ? "device.max_" : "OpenCL."}` and press Tab. `exit` or Ctrl-D leaves."]
      end

      def start_irb(variables)
        # irb draws its menu of completions in colour whatever NO_COLOR says. Without it, Tab lists them.
        IRB.setup(nil, argv: ENV.fetch("NO_COLOR", "").empty? ? [] : %w[--nocolorize --noautocomplete])
        IRB.conf[:IRB_NAME] = "clverbs"
        workspace = IRB::WorkSpace.new
        variables.each { |name, value| workspace.binding.local_variable_set(name, value) }
        IRB::Irb.new(workspace).run(IRB.conf)
      rescue Errno::EPIPE
        nil
      end
    end
  end
end
