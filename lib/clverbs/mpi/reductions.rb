# frozen_string_literal: true

module Clverbs
  module MPI
    # Combining the ranks' data, element by element.
    module Reductions
      # By their numbers in the extension.
      OPERATIONS = { sum: 0, prod: 1, min: 2, max: 3 }.freeze
      OF_A_NUMBER = OPERATIONS.to_h { |name, _| [name, "allreduce(:#{name}) of a number".freeze] }.freeze
      private_constant :OPERATIONS, :OF_A_NUMBER

      # The `:sum`, `:prod`, `:min` or `:max` of all ranks' data, on every rank. That of packed Strings can go `into`
      # another of the same size.
      def allreduce(data, operation = :sum, type: nil, into: nil)
        return reduce_number(data, operation, OF_A_NUMBER[operation]) if data.is_a?(Numeric) && !type && !into

        check_target(into, data, type) if into
        reduce_elements(data, operation, type, "allreduce(#{operation.inspect})", into:)
      end

      # The same on the root alone. The others get nil.
      def reduce(data, operation = :sum, root: 0, type: nil)
        call = "reduce(#{operation.inspect}, root: #{check_rank(root, "root")})"
        return reduce_elements(data, operation, type, call, root:) if type || !data.is_a?(Numeric)

        reduce_number(data, operation, "#{call} of a number").then { |result| result if rank == root }
      end

      private

      def number_of(operation) = OPERATIONS[operation] || Check.known("operation", operation, OPERATIONS.keys)

      # Ruby does what 64 bits cannot, such as an Integer beside a Float, or a sum that may overflow.
      def reduce_number(number, operation, call)
        code = number_of(operation)
        @channel&.reduce_number(call, code, number) || Numbers.reduce(allgather(number), operation)
      end

      def reduce_elements(data, operation, type, call, root: nil, into: nil)
        code = number_of(operation)
        payload = Payload.of(widened(data, operation), type)
        check_reducible(payload.layout, operation)
        stated = type ? payload.layout : Layout.new(:array, data.element_type, data.shape)
        result = collective("#{call} of #{stated}") { combine(payload, code, root, into) }
        stated.type == :half ? result&.cast_to(:half) : result
      end

      # MPI has no halves, and a sum of masks is a count.
      def widened(data, operation)
        return data unless data.is_a?(OpenCL::NDArray)

        wider = { half: :float, bool: (:long if operation == :sum) }[data.element_type]
        wider ? data.cast_to(wider) : data
      end

      def check_reducible(layout, operation)
        raise TypeError, "a String needs the type: of its elements to be reduced" unless layout.rows?
        if layout.kind == :packed && %i[half bool].include?(layout.type)
          raise TypeError, "packed #{layout.type}s cannot be reduced: make an array of them"
        end
        return unless layout.type.start_with?("complex") && %i[min max].include?(operation)

        raise TypeError, "complex numbers have no #{operation}"
      end

      def check_target(into, data, type)
        raise TypeError, "into: is for a packed String with its type:" unless type && data.is_a?(String)
        raise FrozenError.new("can't modify a frozen String", receiver: into) if Check.typed(into, String).frozen?
        return if into.bytesize == data.bytesize

        raise ArgumentError, "into: has #{into.bytesize} bytes, but the data has #{data.bytesize}"
      end

      def combine(payload, code, root, into)
        return into ? into.replace(payload.value) : payload.value if alone?

        layout = payload.layout
        pieces = Pieces.whole(layout)
        result = [nil, rank].include?(root) ? { layout:, received: pieces, into: } : {}
        Transfer.new(payload:, sent: pieces, **result).run do |source, target|
          @channel.reduce([source, target], layout.type == :bool ? :uchar : layout.type, code, root)
        end
      end
    end
  end
end
