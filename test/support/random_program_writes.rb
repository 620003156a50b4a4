# frozen_string_literal: true

class RandomProgram
  # The steps that change an array, and so all its views, but no expression that has read it.
  module Writes
    # A kernel that keeps its target as an argument.
    Bound = Struct.new(:kernel, :target)

    private

    def assign(whole = pick, indices = any_indices(whole.shape))
      target = Variable.new(whole.device, whole.cells[*indices])
      source = chance?(0.3) ? number_for(whole) : partner(target.shape)
      whole.device[*indices] = device_of(source)
      target.expect(values_of(source))
    end

    # From another part of the same array, which may overlap the target.
    def shift(whole = pick)
      part = whole.shape.map { |size| chance?(0.6) ? [size - 1, 1].max : @random.rand(1..size) }
      target, source = Array.new(2) { whole[*ranges(whole.shape, part)] }
      store(target, chance?(0.5) ? combine(target, source) : source)
    end

    def assign_element(whole = pick, at = whole.shape.map { any_position(_1) }, number = number_for(whole))
      whole.device[*at] = number
      whole.cells.at(at).value = number
    end

    def assign_where(target = pick, mask = mask_for(target), number = number_for(target))
      target.device[mask.device] = number
      target.expect(PlainArray.zip(mask.values, target.values) { |set, value| set == 1 ? number : value })
    end

    def store(target = pick, source = partner(target.shape))
      target.device.store(source.device)
      target.expect(source.values)
    end

    def update(target = pick) = store(target, combine(target, partner(target.shape)))

    def fill(target = pick, number = number_for(target))
      target.device.fill(number)
      target.expect(values_of(number))
    end

    def launch(target = pick)
      type = c_type(target)
      @generated[type] ||= @script.literal("OpenCL::ElementwiseKernel", OpenCL::ElementwiseKernel)
                                  .new("#{type} *x", advance, context: @context)
      @generated[type].call(target.device)
      expect_advance(target)
    end

    def bind(target = pick)
      type = c_type(target)
      source = "kernel void advance(global #{type} *x) { long i = get_global_id(0); #{advance}; }"
      @built[type] ||= @context.build(source)
      @bound << Bound.new(@built[type].create_kernel("advance"), target)
      @bound.last.kernel.set_arg(0, target.device)
    end

    # On a queue of the script's own, which nothing orders with that of the arrays.
    def launch_bound
      bind if @bound.empty?
      kernel, target = *pick(@bound)
      (@queue ||= @context.create_command_queue(@context.devices.first)).enqueue_ndrange_kernel(kernel, [target.size])
      expect_advance(target)
    end

    def advance = "x[i] = ((long)x[i] + i) % #{MODULUS}"

    def expect_advance(target)
      advanced = target.values.elements.map.with_index { |value, i| (value + i) % MODULUS }
      target.expect(PlainArray.new(target.shape, advanced))
    end

    def c_type(variable) = variable.type == :bool ? :uchar : variable.type
    def number_for(target) = target.type == :bool ? @random.rand(2) : any_number
  end
end
