# frozen_string_literal: true

require_relative "subscript"

module OpenCL
  # Keeps a generator's subscripts within their arrays. Most can be judged before the launch. If one stays inside only
  # thanks to a condition, as at a stencil's edge, a copy of the kernel that tests each access runs instead.
  class BoundsChecks
    # That copy has one more buffer, of this many ints. It notes the number of an offending subscript in the first, and
    # sends the access to the second half.
    REPORT = 1024
    private_constant :REPORT

    # The block builds the generator again, from a parameter list and a lambda that rewrites each piece of C.
    def initialize(engine, parameters, subscripts, &rebuild)
      @engine = engine
      @parameters = parameters
      @subscripts = subscripts
      @rebuild = rebuild
    end

    # Yields the generator to launch in the original's place, or nil, with its arguments. Gives the block's value.
    def launch(arguments, count, &)
      suspects = @subscripts.select { |subscript| subscript.overruns?(arguments, count) }
      return yield nil, arguments if suspects.empty?

      certain = suspects.reject(&:conditional?).first
      raise certain.error(arguments, count) if certain

      launch_checked(arguments, count, &)
    end

    private

    def launch_checked(arguments, count)
      report = NDArray.zeros(REPORT, type: :int, context: @engine.context)
      lengths = one_each.map { |subscript| subscript.length_in(arguments) || Options::LARGEST_SIZE }
      result = yield checked, [*arguments, report, *lengths]
      number = report[0]
      report.release
      number.zero? ? result : raise(@subscripts[number - 1].error(arguments, count))
    end

    def one_each = @subscripts.uniq(&:place)

    def checked
      list = [@parameters, "int *clv_report", *one_each.map { |subscript| "long clv_length_#{subscript.name}" }]
      @checked ||= @rebuild.call(list.join(", "), ->(code) { Subscript.replace(code.b, @parameters) { access(_1) } })
    end

    def access(subscript)
      name = subscript.name
      number = @subscripts.index { |known| known.to_s == subscript.to_s } + 1
      spare = @parameters.global?(subscript.place) ? "(__typeof__(#{name}))(clv_report + #{REPORT / 2})" : name
      "(*((ulong)(#{subscript.index}) < (ulong)clv_length_#{name} ? #{name} + (#{subscript.index}) : " \
        "(*clv_report = #{number}, #{spare})))"
    end
  end

  private_constant :BoundsChecks
end
