# frozen_string_literal: true

class RandomProgram
  # The steps that select or rearrange elements.
  module Views
    private

    def view(from = pick, indices = any_indices(from.shape))
      indices.insert(@random.rand(0..indices.size), :new) if from.ndim < Shapes::MAX_DIMENSIONS && chance?(0.25)
      keep from[*indices]
    end

    def transpose(from = pick) = keep(from.transpose(*from.shape.each_index.to_a.shuffle(random: @random)))
    def flatten(from = pick) = keep(reshaped(from, from.device.flatten, [from.size]))

    def reshape(from = pick, shape = regrouped(from.size))
      sizes = chance?(0.3) ? [*shape[...-1], -1] : shape
      keep reshaped(from, from.device.reshape(*sizes), shape)
    end

    # A view if the elements lie in order, and otherwise a copy.
    def reshaped(from, device, shape)
      from.in_order? ? Variable.new(device, from.cells.reshape(*shape)) : result(device, from.values.reshape(*shape))
    end

    def element(from = pick, at = from.shape.map { any_position(_1) })
      check from.device[*at], from.values[*at]
    end

    def gather(from = pick)
      rows, *row_shape = from.shape
      source = pick(recent.select { small?(_1.shape + row_shape) })
      device, positions = source && chance?(0.5) ? computed_positions(source, rows) : listed_positions(rows, row_shape)
      keep result(from.device[device], from.values.take(positions))
    end

    def computed_positions(source, rows, factor = @random.rand(1..rows))
      [source.device.cast_to(pick(%i[int uint long])) * factor % rows, source.values.map { _1 * factor % rows }]
    end

    def listed_positions(rows, row_shape)
      length = pick(Shapes::LENGTHS.select { small?([_1, *row_shape]) })
      list = Array.new(length) { any_position(rows) }
      [list, PlainArray.new([length], list)]
    end

    def select_by_mask(from = pick, mask = mask_for(from))
      chosen = from.values.elements.zip(mask.values.elements).filter_map { |value, set| value if set == 1 }
      finish from.device[mask.device], PlainArray.new([chosen.size], chosen)
    end

    def mask_positions(mask = mask_of(pick))
      positions = mask.values.elements.each_with_index.filter_map { |set, i| i if set == 1 }
      finish mask.device.where, PlainArray.new([positions.size], positions)
    end

    # One of the same shape, which may be made from the variable itself.
    def mask_for(variable) = mask_of(pick([variable, *recent.select { _1.shape == variable.shape }]))
  end
end
