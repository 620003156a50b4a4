# frozen_string_literal: true

# Two estimates from random numbers, with no kernel to write. Each expression fuses with the mean that follows it.

require "clverbs"

SAMPLES = 4_000_000

def check(name, estimate, exact, deviation)
  abort "monte_carlo: wrong result for #{name}" if (estimate - exact).abs > 5 * deviation / Math.sqrt(SAMPLES)
  puts format("%<name>s is about %<estimate>.4f (exactly %<exact>.4f)", name:, estimate:, exact:)
end

# The share of a square that lies inside a quarter circle.
x, y = [1, 2].map { |seed| OpenCL::NDArray.random(SAMPLES, seed:) }
pi = 4 * ((x * x) + (y * y) < 1).mean
check "Pi", pi, Math::PI, 1.7

# The right to buy a share in a year at today's price, when there is no interest. Black and Scholes solved it.
price = 100
volatility = 0.2
shocks = OpenCL::NDArray.random(SAMPLES, seed: 3, distribution: :normal)
final_prices = price * ((volatility * shocks) - ((volatility**2) / 2)).exp
value = (final_prices - price).maximum(0).mean
check "The option's value", value, price * Math.erf(volatility / Math.sqrt(8)), 14

puts "#{SAMPLES} samples on #{OpenCL.device.name}: correct"
