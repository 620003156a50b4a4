# frozen_string_literal: true

module OpenCL
  class NDArray
    # Einstein's notation for sums of products, as transposes, diagonals, sums and matrix products.
    class Einsum
      # An array, and a label for each of its axes: a letter, or for an axis under "..." its place from the last.
      Term = ::Struct.new(:array, :labels) do
        def sizes = labels.zip(array.shape).to_h

        # Whether the axes that share a label have one size.
        def square? = sizes.values_at(*labels) == array.shape

        # With these labels, which are all of its own in some order.
        def ordered(order) = Term.new(array.transpose(order.map { |label| labels.index(label) }), order)

        # With an axis for each group of labels.
        def merged(*groups)
          ordered(groups.flatten).array.reshape(groups.map { |group| Shapes.count(sizes.values_at(*group)) })
        end

        # Without the axes that are not `wanted`.
        def summed(wanted)
          axes = labels.each_index.reject { |axis| wanted.include?(labels[axis]) }
          return self if axes.empty?

          Term.new(array.sum(axes).cast_to(array.element_type), labels & wanted)
        end

        # With each label once.
        def diagonal
          label = labels.find { |one| labels.count(one) > 1 } or return self
          axes = [labels.index(label), labels.rindex(label)]
          others = labels.reject.with_index { |_, axis| axes.include?(axis) }
          Term.new(array.diagonal(0, axes), [*others, label]).diagonal
        end
      end

      SUBSCRIPTS = /\A[a-zA-Z]*(?:\.\.\.)?[a-zA-Z]*\z/

      def initialize(subscripts, arrays, precision)
        @text = subscripts
        @precision = precision
        inputs, output, extra = subscripts.delete(" ").split("->", -1)
        lists = "#{inputs},".scan(/([^,]*),/).flatten
        refuse "it has two arrows" if extra
        refuse "it is for #{lists.size} arrays, not #{arrays.size}" unless lists.size == arrays.size

        @terms = lists.zip(arrays).map { |list, array| Term.new(array, labels_of(list, array.ndim)) }
        refuse "a diagonal's axes differ in size", ShapeError unless @terms.all?(&:square?)
        @sizes = common_sizes
        @output = output ? explicit_output(output) : implicit_output
      end

      # Each step multiplies the two terms whose product is the smallest.
      def call
        terms = @terms.map { |term| without_broadcasts(term).diagonal }
        while terms.size > 1
          pair = terms.combination(2).min_by { |two| Shapes.count(@sizes.values_at(*kept_labels(two, terms))) }
          terms = [*without(terms, pair), contract(*pair, kept_labels(pair, terms))]
        end
        terms.first.summed(@output).ordered(@output).array.dup
      end

      private

      def refuse(reason, error = ArgumentError) = raise(error, "einsum cannot take #{@text.inspect}: #{reason}")

      def labels_of(list, ndim)
        refuse "#{list.inspect} is not letters with one \"...\" at most" unless SUBSCRIPTS.match?(list)
        before, dots, after = list.partition("...")
        spare = ndim - before.size - after.size
        fits = dots.empty? ? spare.zero? : spare >= 0
        refuse "#{list.inspect} does not fit #{ndim} axes", ShapeError unless fits

        [*before.chars, *-spare..-1, *after.chars]
      end

      def all_labels = @terms.flat_map(&:labels)
      def dotted = all_labels.grep(Integer).uniq.sort
      def implicit_output = dotted + all_labels.grep(String).tally.select { |_, count| count == 1 }.keys.sort

      def explicit_output(list)
        refuse "its result needs a \"...\"" if dotted.any? && !list.include?("...")
        labels = labels_of(list, list.delete(".").size + dotted.size)
        refuse "its result repeats a letter, or has one that no array has" unless labels == labels & all_labels
        labels
      end

      # An axis of size 1 is broadcast to the others of its label.
      def common_sizes
        @terms.flat_map { |term| term.labels.zip(term.array.shape) }.each_with_object({}) do |(label, size), sizes|
          known = sizes.fetch(label, 1)
          name = label.is_a?(String) ? label : "..."
          refuse "#{name} has the sizes #{known} and #{size}", ShapeError unless known == 1 || [1, known].include?(size)
          sizes[label] = known == 1 ? size : known
        end
      end

      def without_broadcasts(term)
        stretched = term.labels.each_index.reject { |axis| term.array.shape[axis] == @sizes[term.labels[axis]] }
        Term.new(term.array.squeeze(stretched), term.labels.reject.with_index { |_, axis| stretched.include?(axis) })
      end

      def without(terms, pair) = terms.reject { |term| pair.any? { |one| one.equal?(term) } }
      def kept_labels(pair, terms) = pair.flat_map(&:labels) & (@output + without(terms, pair).flat_map(&:labels))

      def contract(one, other, kept)
        left = one.summed(kept + other.labels)
        right = other.summed(kept + one.labels)
        stack, summed = (left.labels & right.labels).partition { |label| kept.include?(label) }
        rows, columns = [left, right].map { |term| term.labels - stack - summed }
        product = left.merged(stack, rows, summed).matmul(right.merged(stack, summed, columns), precision: @precision)
        Term.new(product.reshape(@sizes.values_at(*stack, *rows, *columns)), stack + rows + columns)
      end
    end

    private_constant :Einsum
  end
end
