# frozen_string_literal: true

module Clverbs
  class Burn
    # A launch that is yet to be enqueued. Its `work` is in bytes or operations. A kernel that checks has a `log`,
    # which is its first argument.
    Launch = Struct.new(:kernel, :items, :group, :arguments, :work, :log, keyword_init: true) do
      # The size of a work-group. A CPU runs a group's items one after another, so there each is a group of its own.
      def self.group_for(device, *kernels)
        device.cpu? ? 1 : 1 << ([*kernels.map { _1.work_group_size(device) }, 256].min.bit_length - 1)
      end

      def enqueue(queue)
        log&.count_launch
        kernel.call(queue, [items], *[log&.buffer].compact, *arguments, local_work_size: [group])
      end
    end
    private_constant :Launch
  end
end
